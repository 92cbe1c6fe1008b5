import { type DiffFile, diffFork, type ForkDiff, type Hunk, readDiffHunks } from "@coop/workflows/changes";
import type { Project } from "@coop/workflows/config";
import { findPager } from "@coop/workflows/review";
import { printJson, printLines, showProgressIfSlow } from "../../terminal/output.ts";
import { page } from "../../terminal/pager.ts";
import { currentProject } from "../../terminal/project.ts";
import { describeDiff, describeFile } from "./render-diff.ts";

interface DiffFlags {
  staged?: boolean;
  unstaged?: boolean;
  stat?: boolean;
  json?: boolean;
}

/** The first lines are on the screen before the rest have been read. */
const FILES_AT_ONCE = 200;

export async function diff(name: string, paths: string[], flags: DiffFlags): Promise<void> {
  const project = await currentProject();
  const view = (["staged", "unstaged"] as const).find((flag) => flags[flag]);
  showProgressIfSlow(`Looking for changes in ${name}…`);
  const diff = await diffFork(project, name, { view, paths });
  if (flags.stat || diff.files.length === 0) return flags.json ? printJson(diff) : printLines(describeDiff(diff));

  if (flags.json) {
    const files = [];
    for await (const batch of withHunks(project, diff)) files.push(...batch);
    return printJson({ ...diff, files });
  }
  async function* lines() {
    for await (const batch of withHunks(project, diff)) yield batch.flatMap((file) => describeFile(name, file));
  }
  await page(process.stdout.isTTY ? await findPager(project) : "", describeDiff(diff), lines());
}

/** Git reads the next batch while the caller shows this one. */
async function* withHunks(project: Project, diff: ForkDiff): AsyncGenerator<(DiffFile & { hunks: Hunk[] })[]> {
  async function readFrom(start: number) {
    const files = diff.files.slice(start, start + FILES_AT_ONCE);
    const shown = files.filter(({ omitted }) => !omitted);
    const hunks = await readDiffHunks(project, diff.fork, diff, shown);
    return files.map((file) => ({ ...file, hunks: hunks[shown.indexOf(file)] ?? [] }));
  }
  let next = readFrom(0);
  for (let at = 0; at < diff.files.length; at += FILES_AT_ONCE) {
    const batch = next;
    next = readFrom(at + FILES_AT_ONCE);
    // Its failure is thrown when its turn comes, if the reader has not left by then.
    next.catch(() => {});
    yield await batch;
  }
}
