import { invalidSetting } from "./invalid.ts";
import { readSettingsText } from "./small-file.ts";

export interface Assignment {
  value: string;
  /** `path:line` */
  where: string;
}

const ASSIGNMENT = /^(?:export\s+)?([A-Za-z_]\w*)\s*=(.*)$/s;
const QUOTED_OR_COMMENT = /'[^']*'|"(?:[^"\\]|\\.)*"|\\.|(\s#.*)/gs;

/** Reads KEY=VALUE lines. Errors never repeat a line, which may hold a key. Returns undefined if there is no file. */
export function readEnvFile(path: string): Map<string, Assignment> | undefined {
  const text = readSettingsText(path);
  if (text === undefined) return undefined;
  const assignments = new Map<string, Assignment>();
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (/^\s*(#|$)/.test(line)) continue;
    const where = `${path}:${index + 1}`;
    const [, name, rest = ""] = ASSIGNMENT.exec(line.trim()) ?? [];
    if (!name) throw invalidSetting(where, "this line is not KEY=VALUE or a # comment");
    const first = assignments.get(name);
    if (first) throw invalidSetting(where, `${name} is a duplicate of ${first.where}; set it once`);
    const value = rest.replace(QUOTED_OR_COMMENT, (piece, comment) => (comment ? "" : piece)).trim();
    if (/^(['"])(?!.*\1)/s.test(value)) throw invalidSetting(where, `${name} opens a quote; close it on the same line`);
    assignments.set(name, { value: unquote(value), where });
  }
  return assignments;
}

/** Takes off quotes that wrap the whole value. Quotes around a part are left for the command splitter. */
function unquote(value: string): string {
  if (/^'[^']*'$/.test(value)) return value.slice(1, -1);
  return /^"(?:[^"\\]|\\.)*"$/s.test(value) ? value.slice(1, -1).replace(/\\(["\\$`])/g, "$1") : value;
}
