import { InvalidValue } from "./invalid.ts";

const PIECE = /(?<space>\s+)|'(?<single>[^']*)'|"(?<double>(?:[^"\\]|\\.)*)"|\\(?<escaped>.)|(?<plain>[^\s'"\\]+)|./gsy;

/** Splits a command into arguments as a POSIX shell would, but expands nothing: `&&`, `*` and `$VAR` stay as they are. */
export function splitArgv(command: string): string[] {
  const argv: string[] = [];
  let inWord = false;
  for (const match of command.matchAll(PIECE)) {
    const { space, single, double, escaped, plain } = match.groups ?? {};
    if (space === undefined) {
      const text = single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? escaped ?? plain;
      if (text === undefined) {
        throw new InvalidValue(`ends inside ${match[0]}; close it, or write \\${match[0]} for the character itself`);
      }
      argv.push(inWord ? argv.pop() + text : text);
    }
    inWord = space === undefined;
  }
  return argv;
}
