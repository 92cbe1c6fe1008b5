import type { Project } from "../config/index.ts";
import { queueAt } from "../tasks/queue.ts";
import type { LedgerState } from "./ledger.ts";

type Proposals = Pick<LedgerState, "proposals">;

/** The proposals that are in no queue yet. */
export function pendingProposals(project: Project, { proposals }: Proposals): LedgerState["proposals"] {
  return proposals.filter(({ id, queue }) => !queueAt(project, [queue]).find(id));
}

/** Adds each proposal to the queue of the task that it came up in. Safe to repeat. */
export async function importProposals(project: Project, ledger: Proposals): Promise<void> {
  for (const { id, queue: dir, dependsOn, ...draft } of pendingProposals(project, ledger)) {
    const queue = queueAt(project, [dir]);
    await queue.add({ ...draft, dependsOn: dependsOn.filter((dependency) => queue.find(dependency)) }, { id });
    project.host.notify({ level: "info", message: `Added the proposed task ${id}.` });
  }
}
