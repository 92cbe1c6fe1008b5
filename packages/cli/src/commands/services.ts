import type { Egress } from "@coop/workflows/config";
import type { Command } from "commander";
import { printTable, talk } from "../terminal/output.ts";
import { egressOption } from "./egress-option.ts";
import { examples } from "./help.ts";

const FORK = "whose services (default: the fork or checkout that you are in)";

export function addServiceCommands(program: Command): void {
  program
    .command("up")
    .description("Start the services of .agent/compose.yml")
    .argument("[fork]", FORK)
    .addOption(egressOption())
    .addHelpText("after", examples("coop up", "coop up api"))
    .action(up);

  program
    .command("down")
    .description("Stop the services, keeping their data")
    .argument("[fork]", FORK)
    .option("-v, --volumes", "remove their data too")
    .addHelpText("after", examples("coop down", "coop down api --volumes"))
    .action(down);
}

async function up(fork: string | undefined, { egress }: { egress?: Egress }): Promise<void> {
  const { currentProject } = await import("../terminal/project.ts");
  const { servicesUp } = await import("@coop/workflows/services");
  const services = await servicesUp(await currentProject(), { fork, egress });
  const rows = services.map(({ name, ports }) => [name, ports.map((port) => `${name}:${port}`).join(" ") || "no port"]);
  printTable(["SERVICE", "FROM A BOX"], rows);
}

async function down(fork: string | undefined, { volumes }: { volumes?: boolean }): Promise<void> {
  const { currentProject } = await import("../terminal/project.ts");
  const { servicesDown } = await import("@coop/workflows/services");
  const stopped = await servicesDown(await currentProject(), { fork, volumes });
  talk(stopped ? "The services are down." : "No services were up.");
}
