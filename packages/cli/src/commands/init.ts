import type { Command } from "commander";
import { print, style, talk } from "../terminal/output.ts";
import { examples } from "./help.ts";

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("Write this project's settings and task queue, keeping any that exist")
    .addHelpText("after", examples("coop init"))
    .action(init);
}

async function init(): Promise<void> {
  const { currentProject } = await import("../terminal/project.ts");
  const { initProject } = await import("@coop/workflows/init");
  const { files, proposed } = await initProject(await currentProject());
  for (const { path, created } of files) print(created ? style("green", "wrote") : style("dim", "kept "), path);
  if (!proposed) return;
  talk(proposed.gate ? `Merges must pass \`${proposed.gate}\`.` : "No check was found for merges: set `gate:`.");
  if (proposed.allow.length > 0) talk(`Run \`coop approve\` to let boxes reach ${proposed.allow.join(", ")}.`);
  talk("Look over .agent/project.yaml, then commit it: `git add .agent && git commit`.");
}
