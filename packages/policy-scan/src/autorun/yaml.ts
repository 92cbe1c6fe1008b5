import { parseDocument, visit } from "yaml";
import type { Parsed } from "./formats.ts";

/** YAML is slow to parse, and no settings file in it is large. */
const MAX_YAML_LENGTH = 256 * 1024;
const PLAINLY_TOO_DEEP = /(?:[[{] ?|[?-] ){64}/;

export function parseYaml(text: string): Parsed {
  if (text.length > MAX_YAML_LENGTH || PLAINLY_TOO_DEEP.test(text)) throw new Error("It is too large or too deep.");
  // The parser's own check for repeated keys takes quadratic time.
  const parsed = parseDocument(text, { merge: true, uniqueKeys: false, prettyErrors: false, logLevel: "error" });
  if (parsed.errors.length > 0) throw new Error("It is not YAML.");
  const repeated: string[] = [];
  visit(parsed, {
    Map(_, { items }) {
      const keys = new Set<string>();
      for (const key of items.map((item) => String(item.key))) {
        if (keys.has(key) && key !== "<<") repeated.push(key);
        keys.add(key);
      }
    },
  });
  return { document: parsed.toJS() ?? {}, repeated };
}
