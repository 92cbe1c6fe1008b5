/** Words as a POSIX shell must be given them to take each one literally. */
export function quote(...words: readonly string[]): string {
  return words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
}
