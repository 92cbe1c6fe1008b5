import type { Egress } from "@coop/workflows/config";
import type { Command } from "commander";
import { egressOption } from "./egress-option.ts";
import { examples } from "./help.ts";

export function addRunCommands(program: Command): void {
  program
    .command("run")
    .description("Run a command in a box on this checkout")
    .usage("[options] -- <command...>")
    .argument("<command...>", "the program and its arguments")
    .addOption(egressOption())
    .passThroughOptions()
    .addHelpText("after", examples("coop run -- npm test", "coop run --egress none -- ./untrusted.sh"))
    .action(async (argv: string[], options: { egress?: Egress }) => {
      const { currentProject } = await import("../terminal/project.ts");
      const { runCommand } = await import("@coop/workflows/box");
      process.exitCode = await runCommand(await currentProject(), argv, options);
    });

  program
    .command("shell")
    .description("Open a shell in a box on this checkout")
    .addOption(egressOption())
    .addHelpText("after", examples("coop shell --egress filtered"))
    .action(async (options: { egress?: Egress }) => {
      const { currentProject } = await import("../terminal/project.ts");
      const { runShell } = await import("@coop/workflows/box");
      process.exitCode = await runShell(await currentProject(), options);
    });
}
