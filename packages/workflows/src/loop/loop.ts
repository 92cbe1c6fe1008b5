import { existsSync } from "node:fs";
import { join } from "node:path";
import { listPaths } from "@coop/gitops";
import { describeProblem, type TaskQueue } from "@coop/tasks";
import { isWithin } from "../box/workspace.ts";
import type { Egress, Project } from "../config/index.ts";
import { CoopError } from "../core/error.ts";
import type { Notice } from "../core/host.ts";
import { type Fork, useFork } from "../fork/index.ts";
import { unblockAnswered } from "../tasks/manage.ts";
import { openQueue, type QueueChoice, queueAt } from "../tasks/queue.ts";
import { closeOpenAttempt } from "./attempt.ts";
import { readLoopConfig } from "./config.ts";
import { Drain } from "./drain.ts";
import { holdingsOf } from "./holdings.ts";
import { type Ending, Ledger } from "./ledger.ts";
import { LoopLog } from "./log.ts";
import { preflightPrompt } from "./prompts.ts";
import { importProposals } from "./proposals.ts";
import { Rotation } from "./rotation.ts";
import type { Run } from "./run.ts";
import { awaitingSignoff, reopen, signOff } from "./signoff.ts";
import { runStep } from "./step.ts";
import { TaskCopies } from "./task-copy.ts";
import { alreadyRunning, announceWorker, excludeLoops } from "./worker.ts";
import { checkoutSite, forkSite, type Worksite } from "./worksite.ts";
import { Worktree } from "./worktree.ts";

export interface LoopOptions extends QueueChoice {
  /** Where to work. The default is the checkout itself. */
  fork?: Fork;
  /** Replaces `work.agent`. */
  target?: string;
  /** Pause once this many tasks are finished or blocked. */
  maxTasks?: number;
  /** First unblock the tasks whose decision has been answered. */
  preflight?: boolean;
  /** Take no new task: finish those already held, and sign off. */
  signoff?: boolean;
  egress?: Egress;
  /** Stops the loop. It sets the open attempt aside, then rejects with an AbortError. */
  signal?: AbortSignal;
  /** Takes whole lines of what the steps print. They come from a box: escape them to show them. */
  onOutput?(lines: string): void;
}

export interface LoopResult {
  /** `blocked` wins over `failed` when all that is left in the queue waits for a decision. */
  ending: Exclude<Ending, "stopped">;
  /** The ids that this run finished. */
  finished: string[];
  /** The ids that wait for a decision, from this run or before. */
  blocked: string[];
  /** Why the loop failed. */
  reason?: string;
  /** Whether the fork has a result to merge. */
  mergeable: boolean;
}

/** Works through the queue in a fork or in the checkout. After a stop or a crash, the same call carries on. */
export async function runLoop(project: Project, options: LoopOptions = {}): Promise<LoopResult> {
  const site = options.fork ? forkSite(project, options.fork) : checkoutSite(project);
  using _inUse = options.fork && (await useFork(project, options.fork));
  using turn = await excludeLoops(site.stateDir);
  if (!turn) throw alreadyRunning(options.fork);
  const log = new LoopLog(site.stateDir);
  const run = await prepare(project, site, log, options);
  using _alive = await announceWorker(site.stateDir);

  try {
    const result = await work(run, options);
    log.note(`The loop has ended: ${result.reason ?? result.ending}.`);
    run.ledger.update({ phase: result.ending });
    return result;
  } catch (error) {
    log.note(run.signal.aborted ? "The loop was stopped." : `The loop has failed: ${(error as Error).message}`);
    run.ledger.update({ phase: run.signal.aborted ? "stopped" : "failed" });
    await closeOpenAttempt(run).catch((cause) => run.warn(`The next loop will clear up: ${cause.message}`));
    throw error;
  } finally {
    await leave(run);
  }
}

async function prepare(parent: Project, site: Worksite, log: LoopLog, options: LoopOptions): Promise<Run> {
  const notify = (notice: Notice) => {
    if (notice.level !== "progress") log.note(notice.message);
    parent.host.notify(notice);
  };
  const project = { ...parent, host: { ...parent.host, notify } };
  const warn = (message: string) => notify({ level: "warning", message });
  const config = await readLoopConfig(project, options.target);
  const source = openQueue(project, options);
  const ledger = new Ledger(site.stateDir);
  ledger.update({ phase: "working", queues: [...new Set([...source.dirs, ...ledger.state.queues])] });
  const queue = queueAt(project, ledger.state.queues);
  return {
    project,
    site,
    config,
    ledger,
    source,
    queue,
    copies: new TaskCopies(site.workspace.path, warn),
    worktree: new Worktree(project, site.workspace),
    rotation: new Rotation(),
    box: { egress: options.egress, mounts: queueGuards(site, queue) },
    signal: options.signal ?? new AbortController().signal,
    say: (message) => notify({ level: "info", message }),
    warn,
    show(lines) {
      log.write(lines);
      options.onOutput?.(lines);
    },
  };
}

/** A queue that lies in the checkout is read-only there, so that only the host decides what is done. */
function queueGuards({ workspace, fork }: Worksite, queue: TaskQueue) {
  const inside = fork ? [] : queue.dirs.filter((dir) => isWithin(workspace.path, dir) && existsSync(dir));
  return inside.map((source) => ({ source, readOnly: true }));
}

async function work(run: Run, options: LoopOptions): Promise<LoopResult> {
  const { config, ledger } = run;
  await closeOpenAttempt(run);
  await settleCheckout(run);
  await requireCommitted(run);
  const drain = new Drain(run, options.maxTasks);

  if (options.preflight || config.unblockAnswered) {
    for (const id of await unblockAnswered(run.project, run.source))
      run.say(`${id} has its answer, and is back to do.`);
  }
  if (config.preflight) {
    const step = config.preflight;
    const { failure } = await runStep(run, step, { prompt: () => preflightPrompt(step) });
    if (failure)
      return { ending: "failed", reason: `preflight ${failure}`, finished: [], blocked: [], mergeable: false };
  }

  for (let round = 1; ; round++) {
    const stop = await drain.drain({ takeNew: !options.signoff });
    if (stop === "paused") return summarise(run, drain, { paused: true });
    if (!(await needsSignoff(run))) return summarise(run, drain, {});
    const verdict = await signOff(run);
    if (verdict.kind === "approved") return summarise(run, drain, {});
    if (verdict.kind === "failed") return summarise(run, drain, verdict);
    const block = round >= config.rounds;
    await reopen(run, verdict.reasons, { block });
    if (!block) continue;
    for (const id of verdict.reasons.keys()) drain.finished.delete(id);
    ledger.update({ failures: undefined });
    return summarise(run, drain, { reason: "the review did not sign off" });
  }
}

async function needsSignoff(run: Run): Promise<boolean> {
  const { unsigned, candidate } = run.ledger.state;
  if (unsigned) return true;
  if (!candidate || awaitingSignoff(run).length === 0) return false;
  return (await run.site.historySince(candidate.head)).head !== candidate.head;
}

/** A person's unfinished edits could not be told from a failed attempt's. Settings and queues are not edited by those. */
async function requireCommitted({ worktree, site, queue }: Run): Promise<void> {
  const { path: root } = site.workspace;
  const inQueue = (path: string) => queue.dirs.some((dir) => isWithin(dir, join(root, path)));
  const edited = (await worktree.status()).modified.filter((path) => !path.startsWith(".agent/") && !inQueue(path));
  if (edited.length === 0) return;
  throw new CoopError("uncommitted-work", `${root} has uncommitted changes: ${listPaths(edited)}.`, {
    hint: site.fork
      ? "Commit or stash them in the fork, then start the loop again."
      : "Commit or stash them, or leave them be and use `coop fork NAME --loop`.",
  });
}

/** In the checkout a finished task is done at once. A crash may have come between the two. */
async function settleCheckout(run: Run): Promise<void> {
  if (run.site.fork) return;
  for (const { id, assignment } of holdingsOf(run).finished) await run.queue.complete(id, assignment);
}

/** A fork keeps its tasks and proposals until it is merged. The checkout keeps nothing back. */
async function leave(run: Run): Promise<void> {
  const { ledger, site, project } = run;
  if (ledger.state.attempt) return;
  run.copies.clear();
  if (site.fork) return;
  for (const { id, assignment } of holdingsOf(run).unfinished) await run.queue.release(id, assignment);
  await importProposals(project, ledger.state);
  ledger.update({ proposals: [] });
}

async function summarise(run: Run, drain: Drain, { paused, reason }: { paused?: true; reason?: string }) {
  const { tasks, problems } = await run.source.list({ states: ["todo", "blocked"] });
  for (const problem of problems) run.warn(describeProblem(problem));
  const blocked = tasks.filter(({ state }) => state === "blocked").map(({ id }) => id);
  const faults = problems.length > 0 ? "some tasks cannot run until their files are corrected" : undefined;
  const failure = paused ? undefined : (reason ?? faults);
  const ending = paused ? "paused" : blocked.length > 0 ? "blocked" : failure ? "failed" : "done";
  const mergeable = Boolean(run.site.fork) && !run.ledger.state.unsigned && awaitingSignoff(run).length > 0;
  return { ending, reason: failure, finished: [...drain.finished], blocked, mergeable } satisfies LoopResult;
}
