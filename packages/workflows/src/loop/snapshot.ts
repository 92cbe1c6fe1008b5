import type { ListedTask, Problem, TaskState } from "@coop/tasks";
import { listBoxes } from "../box/runs.ts";
import { workspaceStateDir } from "../box/workspace.ts";
import type { Project } from "../config/index.ts";
import { listForks } from "../fork/record.ts";
import type { QueueChoice } from "../tasks/location.ts";
import { openQueue, queueAt } from "../tasks/queue.ts";
import { CHECKOUT_WORKER } from "./holdings.ts";
import { type LedgerState, readLedger } from "./ledger.ts";
import { type LoopStatus, loopStatus } from "./status.ts";

/** How a task in progress stands. docs/tasks.md explains each. */
export type WorkerStatus = "claimed" | "running" | "assigned" | "finished" | "ready" | "stale" | "unknown";

export interface Snapshot {
  counts: Record<TaskState, number>;
  tasks: (ListedTask & { worker?: WorkerStatus })[];
  problems: Problem[];
  checkout: { loop: LoopStatus | null };
  forks: { name: string; path: string; generation: string; loop: LoopStatus | null }[];
  boxes: {
    id: string;
    workspace: { kind: string; name: string };
    program: string;
    pid: number;
    startedAt: string;
    status: string;
  }[];
}

interface Holder {
  name: string;
  generation: string;
  loop: LoopStatus | null;
  ledger: LedgerState | undefined;
}

/** The project's tasks, forks and boxes as they are now, with any other queue that a fork works from. Starts no process. */
export async function takeSnapshot(project: Project, choice: QueueChoice = {}): Promise<Snapshot> {
  const forks = await Promise.all(listForks(project).map(async (fork) => ({ ...fork, ...(await readLoop(fork)) })));
  const stateDir = workspaceStateDir(project, project.root);
  const checkout = { name: CHECKOUT_WORKER, generation: project.id, ...(await readLoop({ stateDir })) };
  const inUse = choice.tasks?.length ? [] : forks.flatMap(({ ledger }) => ledger?.queues ?? []);
  const { tasks, problems } = await queueAt(project, [...openQueue(project, choice).dirs, ...inUse]).list();

  const counts = { todo: 0, in_progress: 0, blocked: 0, done: 0 };
  for (const { state } of tasks) counts[state]++;
  return {
    counts,
    tasks: tasks.map((task) =>
      task.state === "in_progress" ? { ...task, worker: statusOf(task, [checkout, ...forks]) } : task,
    ),
    problems,
    checkout: { loop: checkout.loop },
    forks: forks.map(({ name, path, generation, loop }) => ({ name, path, generation, loop })),
    boxes: (await listBoxes(project)).map(({ id, workspace, program, pid, startedAt, status }) => ({
      id,
      workspace,
      program,
      pid,
      startedAt,
      status,
    })),
  };
}

async function readLoop(workspace: { stateDir: string }): Promise<Pick<Holder, "loop" | "ledger">> {
  const loop = (await loopStatus(workspace)) ?? null;
  return { loop, ledger: loop?.state === "unknown" ? undefined : readLedger(workspace.stateDir) };
}

function statusOf({ owner, running }: ListedTask, holders: readonly Holder[]): WorkerStatus {
  if (owner?.kind !== "worker") return "claimed";
  if (running) return "running";
  const { loop, ledger } =
    holders.find(({ name, generation }) => name === owner.name && generation === owner.generation) ?? {};
  if (!ledger) return "unknown";
  if (loop?.state === "stale") return "stale";
  if (!ledger.finished.some(({ token }) => token === owner.token)) return "assigned";
  return ledger.unsigned || !ledger.candidate ? "finished" : "ready";
}
