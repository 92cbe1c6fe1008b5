import { version } from "../../package.json";
import { StateFile } from "../core/state-file.ts";
import type { ParsedYaml } from "./yaml-lines.ts";

/** A project file with hundreds of routes takes longer to parse than most commands take to run. */
const WORTH_KEEPING = 4096;

/** Parses a long text once, and keeps the result at `path` for as long as the text stays the same. */
export async function parsedOnce(path: string, text: string, parse: () => Promise<ParsedYaml>): Promise<ParsedYaml> {
  if (text.length < WORTH_KEEPING) return parse();
  // As one string, which a state file does not indent.
  const file = new StateFile<{ key: string; parsed: string }>(path, 1);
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
