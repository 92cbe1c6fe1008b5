/** A job that could not be done. Programs switch on `code`; people read the message, then the hint. */
export class GitError extends Error {
  override readonly name = "GitError";
  readonly code: string;
  readonly hint: string;

  constructor(code: string, message: string, { hint, cause }: { hint: string; cause?: unknown }) {
    super(message, { cause });
    this.code = code;
    this.hint = hint;
  }
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

/** The result of a file operation, or undefined if its path does not exist. */
export function ifExists<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR")) return undefined;
    throw error;
  }
}

const PATHS_SHOWN = 10;

/** Paths as the indented lines that end a message. */
export function listPaths(paths: readonly string[]): string {
  const more = paths.length > PATHS_SHOWN ? [`and ${paths.length - PATHS_SHOWN} more`] : [];
  return [...paths.slice(0, PATHS_SHOWN), ...more].map((line) => `\n  ${line}`).join("");
}
