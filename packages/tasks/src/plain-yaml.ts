// Nearly all frontmatter is a few keys, each with plain text or a list of it. Reading that form directly makes a long
// queue several times quicker to list. A property test holds it to the YAML parser's results.

const QUOTED = String.raw`"[^"\\\p{C}]*"|'[^'\p{C}]*'`;
const SCALAR = String.raw`${QUOTED}|\w[^:#\p{C}]*`;
const LISTED = String.raw`${QUOTED}|\.?[\w][\w./*-]*`;
const FIELD = new RegExp(
  String.raw`([A-Za-z]\w*):(?: (${SCALAR})\n| \[((?:(?:${LISTED})(?:, ?(?:${LISTED}))*)?)\]\n|\n(( *)- (?:${SCALAR})\n(?:\5- (?:${SCALAR})\n)*))`,
  "uy",
);
const ITEM = new RegExp(LISTED, "gu");

/** The fields of a mapping in that form, or undefined for any other text. */
export function readPlainYaml(text: string): Record<string, string | string[]> | undefined {
  const fields: Record<string, string | string[]> = {};
  FIELD.lastIndex = 0;
  while (FIELD.lastIndex < text.length) {
    const match = FIELD.exec(text);
    const key = match?.[1];
    if (!match || !key || key in fields) return undefined;
    if (match[2] !== undefined) fields[key] = unquote(match[2]);
    else if (match[3] !== undefined) fields[key] = match[3].match(ITEM)?.map(unquote) ?? [];
    else
      fields[key] = (match[4] ?? "")
        .slice(0, -1)
        .split("\n")
        .map((line) => unquote(line.trimStart().slice(2)));
  }
  return fields;
}

function unquote(scalar: string): string {
  return scalar[0] === '"' || scalar[0] === "'" ? scalar.slice(1, -1) : scalar.trimEnd();
}
