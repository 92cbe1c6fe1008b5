import type { AgentResult, RunAgentOptions } from "../agent/index.ts";
import type { Project } from "../config/index.ts";
import { CoopError } from "../core/error.ts";
import { openFork } from "../fork/record.ts";
import { useFork } from "../fork/use.ts";
import { listNotes, notesMessage, removeNotes } from "./notes.ts";

/** Gives a fork's notes to its agent's session as one message. They stay pinned unless the turn succeeds. */
export async function sendNotes(
  project: Project,
  name: string,
  options: Pick<RunAgentOptions, "target" | "egress" | "onEvent" | "signal"> = {},
): Promise<AgentResult> {
  const notes = listNotes(project, name);
  if (notes.length === 0) {
    throw new CoopError("no-notes", `Fork ${name} has no notes to send.`, {
      hint: `Pin one with \`coop fork note ${name} PATH:LINE "TEXT"\`.`,
    });
  }
  const { runAgent } = await import("../agent/run/run-agent.ts");
  const fork = openFork(project, name);
  using _running = await useFork(project, fork);
  const result = await runAgent(project, fork, { ...options, prompt: notesMessage(notes) });
  const sent = notes.map(({ id }) => id);
  if (result.code === 0 && !result.failure) await removeNotes(project, name, sent);
  return result;
}
