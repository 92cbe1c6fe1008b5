import type { Command } from "commander";
import { currentHost } from "../terminal/host.ts";
import { print } from "../terminal/output.ts";
import { examples } from "./help.ts";

export function addBuildCommand(program: Command): void {
  program
    .command("build")
    .description("Install the pinned agent CLIs for the box, and build .agent/Dockerfile")
    .argument("[provider...]", "add only these agents")
    .option("--fresh", "build again even if all is up to date")
    .addHelpText(
      "after",
      examples("coop build", "coop build claude codex", "COOP_BASE_IMAGE=node:24-trixie coop build"),
    )
    .action(async (agents: string[], { fresh }: { fresh?: boolean }) => {
      const { build } = await import("@coop/workflows/build");
      const { location, clis, upToDate, projectImage } = await build(currentHost(), { agents, fresh });
      const versions = clis.map(({ command, version }) => `${command} ${version}`).join(", ");
      if (clis.length === 0) print(`${location} is your own image, and stays as it is.`);
      else print(`${location} ${upToDate ? "already has" : "now has"} ${versions}.`);
      if (projectImage) print(`Built ${projectImage} from .agent/Dockerfile.`);
    });
}
