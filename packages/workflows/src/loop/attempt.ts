import { renderContext } from "@coop/context-router";
import { appendNote, type Lease, readNote, type TaskPlace } from "@coop/tasks";
import { contextForTask } from "../context/select.ts";
import { hasCode } from "../core/error.ts";
import { judgeCommits } from "./judge.ts";
import type { Attempt } from "./ledger.ts";
import { withoutLeftovers } from "./leftovers.ts";
import { betweenPrompt, parseReopened, type TaskBrief, workPrompt } from "./prompts.ts";
import type { Run } from "./run.ts";
import { runReview, runStep } from "./step.ts";
import { plainText } from "./task-copy.ts";

const OUTPUT_QUOTED = 2000;

export type AttemptOutcome =
  | { kind: "finished" }
  | { kind: "asked"; question: string }
  | { kind: "failed"; reason: string; output: string }
  /** Someone moved the task's folder while it ran. */
  | { kind: "withdrawn" };

/**
 * Makes one attempt at a task. Unless it counts, the workspace is back where it started when this returns. The ledger
 * shows the attempt as open until then, so that the next loop can clear up after a crash.
 */
export async function attemptTask(run: Run, { task, assignment: { token } }: Lease): Promise<AttemptOutcome> {
  const { ledger, copies } = run;
  const notes = {
    log: readNote(task, "log.md"),
    state: readNote(task, "state.md"),
    decision: readNote(task, "decision.md"),
  };
  const start = await run.worktree.point();
  await copies.place([task]);
  const attempt = { id: task.id, start, handedOver: copies.digests(task.id) };
  ledger.update({ phase: "working", attempt, latest: task.id });

  const brief = async (): Promise<TaskBrief> => {
    const context = renderContext((await contextForTask(run.project, task, run.site.fork)).documents);
    return { task, dir: copies.pathOf(task.id), notes, context };
  };
  const outcome = await work(run, attempt, brief);
  if (outcome.kind === "finished") {
    const finished = [...ledger.state.finished, { id: task.id, token }];
    ledger.update({ attempt: undefined, failures: undefined, unsigned: true, finished });
    return outcome;
  }
  const branch = await undo(run, attempt);
  if (outcome.kind === "failed") {
    note(run, task.id, `An attempt failed: ${outcome.reason}.${keptOn(branch)}${quote(outcome.output)}`);
  } else if (branch) note(run, task.id, `An attempt stopped early.${keptOn(branch)}`);
  return outcome;
}

/** Clears up after an attempt that a stop or a crash cut short. It costs the task no attempt. */
export async function closeOpenAttempt(run: Run, { takenOver = false } = {}): Promise<void> {
  const { attempt } = run.ledger.state;
  if (!attempt) return;
  collect(run, attempt);
  const branch = await undo(run, attempt, takenOver);
  if (branch) note(run, attempt.id, `An attempt was interrupted.${keptOn(branch)}`);
}

async function work(run: Run, attempt: Attempt, brief: () => Promise<TaskBrief>): Promise<AttemptOutcome> {
  const { id } = attempt;
  const { work, between } = run.config;
  const env = { COOP_TASK_ID: id, COOP_TASK_DIR: run.copies.pathOf(id) };

  const gitIgnored = run.ledger.state.leftovers;
  const worked = await runStep(run, work, { env, gitIgnored, prompt: async () => workPrompt(work, await brief()) });
  const interrupted = collect(run, attempt);
  if (interrupted) return interrupted;
  // The status is needed next, and reading it takes as long as judging does. If it fails, it fails again there.
  const [failure] = worked.failure
    ? [worked.failure]
    : await Promise.all([judge(run, attempt), run.worktree.status().catch(() => {})]);
  if (failure) return { kind: "failed", reason: `work ${failure}`, output: worked.text };
  await setAsideLeftovers(run, attempt);
  if (!between) return { kind: "finished" };

  const prompt = async () => betweenPrompt(between, await brief());
  const checked = await withoutLeftovers(run, between, () => runReview(run, between, { env, prompt }));
  const objection = checked.failure ?? (parseReopened(checked.text).size > 0 ? "rejected the commit" : undefined);
  const verdict = objection
    ? { kind: "failed" as const, reason: `between ${objection}`, output: checked.text }
    : undefined;
  return collect(run, attempt) ?? verdict ?? { kind: "finished" };
}

async function judge({ site }: Run, { id, start }: Attempt): Promise<string | undefined> {
  try {
    return judgeCommits(id, start, await site.historySince(start.head));
  } catch (error) {
    if (hasCode(error, "no-head", "damaged-history")) return "left a history that cannot be read";
    throw error;
  }
}

/** Takes in what the box wrote in its copy of the task, and says if that ends the attempt. */
function collect(run: Run, { id, handedOver }: Attempt): AttemptOutcome | undefined {
  const task = stillHeld(run, id);
  if (!task) return { kind: "withdrawn" };
  const { question, proposals } = run.copies.collect(task, handedOver);
  const known = run.ledger.state.proposals;
  const fresh = proposals.filter((proposal) => !known.some((other) => other.id === proposal.id));
  if (fresh.length > 0) {
    run.ledger.update({ proposals: [...known, ...fresh.map((proposal) => ({ ...proposal, queue: task.queue }))] });
  }
  return question ? { kind: "asked", question } : undefined;
}

/** Edits that the commit left out would otherwise pass for the next task's, or be tested without being merged. */
async function setAsideLeftovers(run: Run, { id, start }: Attempt): Promise<void> {
  const { head, modified, untracked } = await run.worktree.status();
  const kept = new Set(start.keep);
  if ([...modified, ...untracked].every((path) => kept.has(path))) return;
  const branch = await run.worktree.setAside(id, { ...start, head });
  if (branch) run.warn(`${id} left edits out of its commit. They are on the branch ${branch}.`);
}

async function undo(run: Run, { id, start }: Attempt, takenOver = false): Promise<string | undefined> {
  if (takenOver || (await run.site.movedByOwnerSince(start))) {
    run.warn(`You have worked here since the attempt at ${id} began, so what it did is left where it is.`);
    run.worktree.mayHaveChanged();
    run.ledger.update({ attempt: undefined });
    return undefined;
  }
  const branch = await run.worktree.setAside(id, start);
  run.ledger.update({ attempt: undefined });
  if (branch) run.say(`What the attempt at ${id} did is set aside on the branch ${branch}.`);
  return branch;
}

function keptOn(branch: string | undefined): string {
  return branch ? ` Its commits and edits are on the branch ${branch}.` : "";
}

function quote(output: string): string {
  const end = plainText(output).trim().slice(-OUTPUT_QUOTED);
  return end && `\n\n${end.replace(/^/gm, "    ")}`;
}

function stillHeld({ queue, site }: Run, id: string): TaskPlace | undefined {
  return queue.assignedTo(site.worker).find((task) => task.id === id);
}

/** Adds an entry of coop's own to a task's log, where the next attempt reads it. */
export function note({ queue }: Run, id: string, text: string): void {
  const place = queue.find(id);
  if (place) appendNote(place, "log.md", `coop, ${new Date().toISOString().slice(0, 16)}Z: ${text}`);
}
