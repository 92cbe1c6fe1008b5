import { Command, type CommanderError } from "commander";

/** Commander suggests the nearest command only where no action takes the word, so a stand-in program is asked. */
function standIn(parent: Command, alsoKnown: readonly string[] = []): Command {
  const plain = new Command(parent.name()).copyInheritedSettings(parent);
  const commands = parent.commands.filter((command) => parent.createHelp().visibleCommands(parent).includes(command));
  for (const name of [...commands.map((command) => command.name()), ...alsoKnown]) plain.command(name);
  return plain;
}

/** Ends with a usage error that names the nearest of `parent`'s commands and `alsoKnown`. */
export function rejectUnknownCommand(parent: Command, word: string, alsoKnown?: readonly string[]): void {
  standIn(parent, alsoKnown).parse([word], { from: "user" });
}

/** For a command line that was refused: the command that its second word misses by a slip, as in `fork reveiw`. */
export function nearestCommand(program: Command, [first, word = ""]: readonly string[]): string | undefined {
  const parent = program.commands.find((command) => command.name() === first);
  const names = parent?.commands.map((command) => command.name()) ?? [];
  if (!parent || names.length === 0 || names.includes(word) || !/^\w/.test(word)) return undefined;
  let message = "";
  try {
    standIn(parent)
      .configureOutput({ writeOut() {}, writeErr() {} })
      .parse([word], { from: "user" });
  } catch (error) {
    message = (error as CommanderError).message;
  }
  const suggested: string[] = message.split("Did you mean")[1]?.match(/[\w-]+/g) ?? [];
  const nearest = names.find((name) => suggested.includes(name) && Math.abs(name.length - word.length) <= 1);
  return nearest && `coop ${first} ${nearest}`;
}
