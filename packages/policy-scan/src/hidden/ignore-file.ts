import ignore, { type Ignore } from "ignore";
import { PolicyScanError } from "../error.ts";

/** A .coopignore. Pass its bytes, so that a file in the wrong encoding is refused and not misread. */
export interface IgnoreFile {
  /** Relative to the project, as in `docs/.coopignore` or `../.coopignore`, or absolute. */
  path: string;
  content: Uint8Array | string;
}

const MAX_BYTES = 1024 * 1024;

/** Compiles a .coopignore. Each rule's `mark` is its line number. */
export function parseIgnoreFile(file: IgnoreFile): Ignore {
  const rules = ignore({ ignoreCase: true, allowRelativePaths: true });
  for (const [index, line] of decode(file)
    .split(/\r\n?|\n/)
    .entries()) {
    for (const pattern of readings(line.normalize())) rules.add({ pattern, mark: String(index + 1) });
  }
  return rules;
}

function decode({ path, content }: IgnoreFile): string {
  const refuse = (problem: string, hint: string, cause?: unknown) =>
    new PolicyScanError("bad-ignore-file", `${path}: ${problem}`, { hint, cause });
  const notUtf8 = (cause?: unknown) =>
    refuse("this is not UTF-8 text (it may be UTF-16).", "Save the file as UTF-8.", cause);
  if (content.length > MAX_BYTES) throw refuse("this is larger than 1 MiB.", "Hide whole folders, or use wildcards.");
  let text: string;
  try {
    text = typeof content === "string" ? content : new TextDecoder("utf-8", { fatal: true }).decode(content);
  } catch (cause) {
    throw notUtf8(cause);
  }
  if (text.includes("\0")) throw notUtf8();
  return text;
}

/**
 * What a line may mean. Where git would match nothing and say nothing (stray spaces, a comment after the pattern,
 * quotes, `./`, Windows separators, a folder named `[id]`), the evident meaning is hidden as well.
 */
function readings(line: string): Set<string> {
  const trimmed = line.trim();
  if (trimmed === "" || trimmed.startsWith("#")) return new Set();
  if (trimmed.startsWith("!")) return new Set([line]);
  const meant = trimmed
    .replace(/\s#.*/, "")
    .trimEnd()
    .replace(/^(["'])([^!].*)\1$/, "$2")
    .replace(/\\(?=[\p{L}\p{N}._]|$)/gu, "/")
    .replace(/^\.\//, "/");
  return new Set([line, meant, meant.replace(/(?<!\\)[[\]]/g, "\\$&"), meant.replace(/(?<=.)\\(?=\*)/g, "/")]);
}
