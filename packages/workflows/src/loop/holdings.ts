import type { AssignedTask, Worker } from "@coop/tasks";
import type { Fork } from "../fork/index.ts";
import type { FinishedTask } from "./ledger.ts";
import type { Run } from "./run.ts";

export const CHECKOUT_WORKER = "the checkout";

export function workerOf({ name, generation }: Pick<Fork, "name" | "generation">): Worker {
  return { name, generation };
}

/** The tasks that a workspace holds, by whether their commit has been made. */
export function holdings(assigned: readonly AssignedTask[], records: readonly FinishedTask[]) {
  const tokens = new Set(records.map(({ token }) => token));
  return {
    finished: assigned.filter(({ assignment }) => tokens.has(assignment.token)),
    unfinished: assigned.filter(({ assignment }) => !tokens.has(assignment.token)),
  };
}

export function holdingsOf({ queue, site, ledger }: Run) {
  return holdings(queue.assignedTo(site.worker), ledger.state.finished);
}
