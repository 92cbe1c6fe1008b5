import { readTurns, renderTurns } from "@coop/workflows/turns";
import { print, printJson, printTable, talk } from "../../terminal/output.ts";
import { currentProject } from "../../terminal/project.ts";
import { headline } from "./show-run.ts";

export async function turns(name: string, { json, full }: { json?: boolean; full?: boolean }): Promise<void> {
  const conversation = readTurns(await currentProject(), name);
  if (json) return printJson(conversation);
  if (conversation.turns.length === 0) return talk(`Fork ${name} has no conversation yet.`);
  if (full) return print(renderTurns(conversation.turns).replaceAll("\r\n", "\n"));
  printTable(
    ["TURN", "FORK", "PROMPT", "REPLY"],
    conversation.turns.map(({ number, from = name, prompt, events }) => {
      const reply = events.findLast((event) => event.type === "text")?.text ?? "";
      return [String(number), from, headline(prompt, 50), headline(reply, 50)];
    }),
  );
}
