/** The text that ends a command's help: `.addHelpText("after", examples("coop fork ls"))`. */
export function examples(...lines: string[]): string {
  return `\nExample${lines.length > 1 ? "s" : ""}:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}
