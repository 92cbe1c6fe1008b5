import { openFork } from "@coop/workflows/fork";
import { readLoopLog, stopLoop } from "@coop/workflows/loop";
import { print, talk } from "../../terminal/output.ts";
import { currentProject } from "../../terminal/project.ts";

export async function logs(name: string, { follow }: { follow?: boolean }): Promise<void> {
  const found = await readLoopLog(openFork(await currentProject(), name), { follow, onLines: print });
  if (!found) talk(`No loop has run in fork ${name}. Start one with \`coop fork ${name} --loop\`.`);
}

export async function stop(name: string): Promise<void> {
  const stopped = await stopLoop(openFork(await currentProject(), name));
  talk(stopped ? `Stopped. Go on with \`coop fork ${name} --loop\`.` : `No loop is running in fork ${name}.`);
}
