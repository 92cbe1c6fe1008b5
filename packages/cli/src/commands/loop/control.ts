import { openFork } from "@coop/workflows/fork";
import { readLoopLog, stopLoop } from "@coop/workflows/loop";
import { print, printJson, talk } from "../../terminal/output.ts";
import { currentProject } from "../../terminal/project.ts";

export async function logs(name: string, { follow, json }: { follow?: boolean; json?: boolean }): Promise<void> {
  const parts: string[] = [];
  const onLines = json ? (lines: string) => void parts.push(lines) : print;
  const found = await readLoopLog(openFork(await currentProject(), name), { follow, onLines });
  if (json) printJson({ fork: name, lines: parts.flatMap((lines) => lines.split("\n")) });
  else if (!found) talk(`No loop has run in fork ${name}. Start one with \`coop fork ${name} --loop\`.`);
}

export async function stop(name: string): Promise<void> {
  const stopped = await stopLoop(openFork(await currentProject(), name));
  talk(stopped ? `Stopped. Go on with \`coop fork ${name} --loop\`.` : `No loop is running in fork ${name}.`);
}
