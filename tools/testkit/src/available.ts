/**
 * Decides whether a suite can run: `describe.skipIf(!available("git-lfs", problem))`. A problem is announced, and
 * under CI=true it fails the file.
 */
export function available(what: string, problem: string | undefined): boolean {
  if (problem === undefined) return true;
  const message = `Tests that need ${what} cannot run: ${problem}`;
  if (process.env.CI === "true") throw new Error(message);
  process.stderr.write(`\n!!! SKIPPED. ${message}\n\n`);
  return false;
}
