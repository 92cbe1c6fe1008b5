import { createHash } from "node:crypto";
import { taskIdFor } from "./id.ts";
import type { TaskContent } from "./task.ts";
import { parseTask } from "./task-file.ts";

/** A task that a worker suggests. Its id is fixed, so that `queue.add(proposal, { id })` is safe to repeat. */
export interface Proposal extends TaskContent {
  id: string;
}

/** Reads a proposal, which is written as a task.md is. `origin` is the id of the task that it came up in. */
export function parseProposal(text: string, { origin, path }: { origin: string; path?: string }): Proposal {
  const task = parseTask(text, path);
  const mark = createHash("sha256").update(`${origin}\n${task.title}`).digest("hex").slice(0, 6);
  return { ...task, id: `${taskIdFor(task.title)}-${mark}`, body: `${task.body}\n\nProposed during ${origin}.`.trim() };
}
