import { describeProblem, type TaskState } from "@coop/tasks";
import type { Egress, Project } from "../config/index.ts";
import { type Fork, useFork } from "../fork/index.ts";
import type { QueueChoice } from "../tasks/location.ts";
import { unblockAnswered } from "../tasks/manage.ts";
import { closeOpenAttempt } from "./attempt.ts";
import { Drain } from "./drain.ts";
import type { Ending } from "./ledger.ts";
import { withoutLeftovers } from "./leftovers.ts";
import { LoopLog } from "./log.ts";
import { preflightPrompt } from "./prompts.ts";
import { hideQueuesFromGit, requireCommitted } from "./readiness.ts";
import { leave, recover } from "./recover.ts";
import { createRun, type Run } from "./run.ts";
import { awaitingSignoff, reopen, signOff } from "./signoff.ts";
import { runStep } from "./step.ts";
import { alreadyRunning, announceWorker, excludeLoops } from "./worker.ts";
import { checkoutSite, forkSite } from "./worksite.ts";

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
  /** The ids that are still to do. */
  left: string[];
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
  const run = await createRun(project, site, log, options);
  using worker = await announceWorker(site.stateDir);
  run.ledger.update({ phase: "working", queues: run.queue.dirs });
  const inherited = run.ledger.state.attempt;

  try {
    await recover(run, worker.previousSeenAt);
    const result = await work(run, options);
    log.note(`The loop has ended: ${result.reason ?? result.ending}.`);
    run.ledger.update({ phase: result.ending });
    return result;
  } catch (error) {
    log.note(run.signal.aborted ? "The loop was stopped." : `The loop has failed: ${(error as Error).message}`);
    run.ledger.update({ phase: run.signal.aborted ? "stopped" : "failed" });
    if (run.ledger.state.attempt !== inherited)
      await closeOpenAttempt(run).catch((cause) => run.warn(`The next loop will clear up: ${cause.message}`));
    // Ctrl-C also reaches git, whose failure is then no news.
    throw run.signal.aborted ? run.signal.reason : error;
  } finally {
    await leave(run);
  }
}

async function work(run: Run, options: LoopOptions): Promise<LoopResult> {
  const { config } = run;
  run.project.host.notify({ level: "progress", message: "Looking for uncommitted changes…" });
  await hideQueuesFromGit(run);
  await requireCommitted(run);

  if (options.preflight || config.unblockAnswered) {
    for (const id of await unblockAnswered(run.project, run.source))
      run.say(`${id} has its answer, and is back to do.`);
  }
  if (config.preflight) {
    const step = config.preflight;
    const { failure } = await withoutLeftovers(run, step, () =>
      runStep(run, step, { prompt: () => preflightPrompt(step) }),
    );
    if (failure)
      return {
        ending: "failed",
        reason: `preflight ${failure}`,
        finished: [],
        blocked: [],
        left: [],
        mergeable: false,
      };
  }

  const drain = new Drain(run, options.maxTasks);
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
    return summarise(run, drain, { reason: "the review did not sign off" });
  }
}

async function needsSignoff(run: Run): Promise<boolean> {
  const { unsigned, candidate } = run.ledger.state;
  if (unsigned) return true;
  if (!candidate || awaitingSignoff(run).length === 0) return false;
  return (await run.site.historySince(candidate.head)).head !== candidate.head;
}

async function summarise(run: Run, drain: Drain, { paused, reason }: { paused?: true; reason?: string }) {
  const { tasks, problems } = await run.source.list({ states: ["todo", "blocked"] });
  for (const problem of problems) run.warn(describeProblem(problem));
  const idsIn = (wanted: TaskState) => tasks.filter(({ state }) => state === wanted).map(({ id }) => id);
  const [left, blocked] = [idsIn("todo"), idsIn("blocked")];
  const faults = problems.length > 0 ? "some tasks cannot run until their files are corrected" : undefined;
  const failure = paused ? undefined : (reason ?? faults);
  const ending = paused ? "paused" : blocked.length > 0 ? "blocked" : failure ? "failed" : "done";
  const mergeable = Boolean(run.site.fork) && !run.ledger.state.unsigned && awaitingSignoff(run).length > 0;
  return { ending, reason: failure, finished: [...drain.finished], blocked, left, mergeable } satisfies LoopResult;
}
