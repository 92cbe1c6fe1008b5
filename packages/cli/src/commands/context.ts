import { type Command, Option } from "commander";
import { print, printJson, printTable, showProgressIfSlow, talk } from "../terminal/output.ts";
import { examples } from "./help.ts";
import { queueOption } from "./tasks/queue-option.ts";

interface Flags {
  changed?: boolean;
  task?: string;
  tasks?: string[];
  json?: boolean;
  rendered?: boolean;
}

export function addContextCommand(program: Command): void {
  program
    .command("context [path...]")
    .description("List the documents that an agent should read for some paths")
    .option("--changed", "for the paths that are not committed")
    .option("--task <task>", "for a task's paths")
    .addOption(queueOption())
    .option("--json", "print each document's path, size and route as JSON")
    .addOption(new Option("--rendered", "print the documents themselves").conflicts("json"))
    .addHelpText("after", examples("coop context src/billing/invoice.ts", "coop context --changed --rendered"))
    .action(context);
}

async function context(paths: string[], flags: Flags): Promise<void> {
  const { currentProject } = await import("../terminal/project.ts");
  const { renderContext, selectContext } = await import("@coop/workflows/context");
  const project = await currentProject();
  showProgressIfSlow(project, "Matching paths to routes…");
  const { scope, documents } = await selectContext(project, { ...flags, paths });
  if (flags.json) printJson({ scope, documents: documents.map(({ path, size, route }) => ({ path, size, route })) });
  else if (documents.length === 0) talk("There is no AGENTS.md or CLAUDE.md, and no route matches.");
  else if (flags.rendered) print(renderContext(documents).replaceAll("\r\n", "\n").slice(0, -1));
  else {
    const rows = documents.map(({ path, size, route }) => [path, String(size), route?.paths.join(", ") ?? "always"]);
    printTable(["DOCUMENT", "BYTES", "ROUTE"], rows);
  }
}
