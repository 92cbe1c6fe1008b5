import type { Project } from "../config/index.ts";
import { hasCode } from "../core/error.ts";
import { count } from "../core/words.ts";
import type { Fork } from "../fork/record.ts";
import { queueAt } from "../tasks/queue.ts";
import { workerOf } from "./holdings.ts";
import { type FinishedTask, Ledger, type LedgerState } from "./ledger.ts";
import { importProposals, pendingProposals } from "./proposals.ts";
import { excludeLoops } from "./worker.ts";

/** What a merge does to the queues once the commits have landed. Plain data, for the merge's journal. */
export interface TaskDelivery extends Pick<LedgerState, "queues" | "proposals"> {
  tasks: FinishedTask[];
}

/** Completes the tasks and adds the proposals. Safe to repeat: an assignment can be used only once. */
export async function deliverTasks(project: Project, delivery: TaskDelivery, fork?: Fork): Promise<void> {
  const queue = queueAt(project, delivery.queues);
  for (const { id, token } of delivery.tasks) {
    await queue.complete(id, { token }).catch((error) => {
      if (!hasCode(error, "task-not-assigned", "task-not-found")) throw error;
      if (queue.find(id)?.state === "done") return;
      project.host.notify({ level: "warning", message: `${id} was moved during the merge, and is left where it is.` });
    });
  }
  const { length } = delivery.tasks;
  if (length > 0) project.host.notify({ level: "info", message: `Completed ${count(length, "task")}.` });
  await importProposals(project, delivery);
  if (fork && delivery.proposals.length > 0)
    await amend(fork, (state) => ({ proposals: pendingProposals(project, state) }));
}

/** Hands the tasks of an undone merge to the fork that now has their commits. Safe to repeat. */
export async function takeBackTasks(project: Project, { queues, tasks }: TaskDelivery, fork: Fork): Promise<void> {
  await amend(fork, (state) => {
    const missing = tasks.filter(({ token }) => !state.candidate?.tasks.some((task) => task.token === token));
    if (missing.length === 0) return {};
    const finished = [...state.finished, ...missing];
    return { phase: "paused", unsigned: true, finished, queues: [...new Set([...state.queues, ...queues])] };
  });
  const queue = queueAt(project, queues);
  const since = new Date().toISOString();
  for (const { id, token } of tasks) {
    if (queue.find(id)?.state === "done") await queue.reopen(id, { kind: "worker", ...workerOf(fork), token, since });
  }
}

/** Changes a fork's ledger, unless a running loop has it. */
async function amend(fork: Fork, change: (state: LedgerState) => Partial<LedgerState>): Promise<void> {
  using alone = await excludeLoops(fork.stateDir);
  const ledger = new Ledger(fork.stateDir);
  if (alone) ledger.update(change(ledger.state));
}
