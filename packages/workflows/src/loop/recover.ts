import { UntrustedDir } from "@coop/gitops";
import { hasCode } from "../core/error.ts";
import { closeOpenAttempt } from "./attempt.ts";
import { holdingsOf } from "./holdings.ts";
import { importProposals } from "./proposals.ts";
import type { Run } from "./run.ts";

/** Far more than the time between two signs of life, even on a busy machine. */
const MARGIN_MS = 60_000;

/** Finishes what a loop that was last alive at `lastSeen` left half done. */
export async function recover(run: Run, lastSeen: number): Promise<void> {
  const { attempt } = run.ledger.state;
  if (attempt)
    await closeOpenAttempt(run, { takenOver: await editedAfter(run, attempt.start.keep, lastSeen + MARGIN_MS) });
  if (run.site.fork) return;
  // In the checkout a finished task is done at once, but a crash may have come between the two.
  for (const { id, assignment } of holdingsOf(run).finished) await run.queue.complete(id, assignment);
}

/** A fork keeps its tasks and proposals until it is merged. The checkout keeps nothing back. */
export async function leave(run: Run): Promise<void> {
  const { ledger, site, project } = run;
  if (ledger.state.attempt) return;
  await run.copies.clear();
  if (site.fork) return;
  for (const { id, assignment } of holdingsOf(run).unfinished) await run.queue.release(id, assignment);
  await importProposals(project, ledger.state);
  ledger.update({ proposals: [] });
}

/** What changed after the loop had died is a person's work, and not the attempt's. */
async function editedAfter({ worktree, site }: Run, keep: readonly string[], time: number): Promise<boolean> {
  const { modified, untracked } = await worktree.status();
  const kept = new Set(keep);
  const files = new UntrustedDir(site.workspace.path);
  const paths = [...modified, ...untracked, ...(site.fork ? [".git/logs/HEAD"] : [])];
  return paths.some((path) => {
    try {
      return !kept.has(path) && (files.stat(path)?.mtimeMs ?? 0) > time;
    } catch (error) {
      if (hasCode(error, "not-plain")) return false;
      throw error;
    }
  });
}
