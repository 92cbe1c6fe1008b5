/** "1 commit", "2 commits". */
export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** Enough of a commit's id for a person. */
export function shortId(id: string): string {
  return id.slice(0, 10);
}

/** Text as one word of a command that a person or an agent will type. A branch's name can hold `;` and `$(…)`. */
export function shellWord(text: string): string {
  return /^[\p{L}\p{M}\p{N}_./-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** A command for a person to read, with quotes around each argument that holds a space. */
export function commandText(argv: readonly string[]): string {
  return argv.map((word) => (/^\S+$/.test(word) ? word : shellWord(word))).join(" ");
}

const NAMED = 5;

/** The first few names, within a sentence: "a, b, …". */
export function someOf(names: readonly string[]): string {
  return [...names.slice(0, NAMED), ...(names.length > NAMED ? ["…"] : [])].join(", ");
}
