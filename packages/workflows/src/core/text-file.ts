import { readFileSync } from "node:fs";
import { CoopError, hasCode } from "./error.ts";

/** Reads a file that a person wrote, without its byte order mark. Returns undefined if there is no such file. */
export function readTextFile(path: string): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
  } catch (cause) {
    if (hasCode(cause, "ENOENT", "ENOTDIR")) return undefined;
    if (hasCode(cause, "ERR_ENCODING_INVALID_ENCODED_DATA")) {
      throw new CoopError("not-utf8", `${path}: this is not UTF-8 text (it may be UTF-16).`, {
        hint: "Save the file as UTF-8.",
        cause,
      });
    }
    throw new CoopError("unreadable-file", `${path}: cannot be read (${(cause as NodeJS.ErrnoException).code}).`, {
      hint: "Check that it is a file and that you may read it.",
      cause,
    });
  }
}
