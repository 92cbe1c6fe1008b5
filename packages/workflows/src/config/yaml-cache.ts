import { version } from "../../package.json";
import { StateFile } from "../core/state-file.ts";
import type { ParsedYaml } from "./yaml-lines.ts";

/** Loading the parser is a quarter of a quick command's time, so a result is kept at `path` until its text changes. */
export async function parsedOnce(path: string, text: string, parse: () => Promise<ParsedYaml>): Promise<ParsedYaml> {
  // As one string, which a state file does not indent.
  const file = new StateFile<{ key: string; parsed: string }>(path, 1, { expendable: true });
  const key = `${version}\n${text}`;
  const kept = unlessFailing(() => file.read());
  if (kept?.key === key) return JSON.parse(kept.parsed);
  const parsed = await parse();
  unlessFailing(() => file.write({ key, parsed: JSON.stringify(parsed) }));
  return parsed;
}

/** A cache that is damaged or cannot be written costs time, and nothing else. */
function unlessFailing<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
