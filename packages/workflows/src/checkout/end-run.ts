import { renameSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { closeIfUntouched, type Loan, listGitlinks, openRepository, type Repository } from "@coop/gitops";
import type { Project } from "../config/project.ts";
import { CoopError } from "../core/error.ts";
import { disarmNewRepositories } from "./disarm.ts";
import { type Run, type RunRecord, removeRun, runsDir } from "./runs.ts";
import { findChanges, hostEnvironment } from "./survey.ts";

/** What the command that started a run still has at hand. */
interface Known {
  repository: Repository;
  /** Folders that held about half of the checkout. */
  half: string[];
}

/**
 * Settles a run whose box has stopped. The caller holds the run's lock. If git is in the way the run stays, and the next
 * command settles it; if what the box left cannot be read, it is set aside.
 */
export async function endRun(project: Project, run: Run, known?: Known): Promise<void> {
  const record = run.record.read();
  if (!record) return removeRun(run);
  let unreadable: Error[];
  try {
    const outer = known?.repository ?? (await openRepository(project.root, hostEnvironment(project)));
    unreadable = await settle(project, run, record, outer, known?.half);
  } catch (cause) {
    throw new CoopError("run-unsettled", `The box's work is not all back yet: ${(cause as Error).message}`, {
      hint: "Nothing is lost. Once that is put right, the next coop command brings it back.",
      cause,
    });
  }

  const [cause] = unreadable;
  if (!cause) return removeRun(run);
  const kept = join(runsDir(project), `unreadable-${run.id}`);
  renameSync(run.dir, kept);
  rmSync(run.lockPath);
  throw new CoopError("run-unreadable", `The box left its git directory unusable: ${cause.message}`, {
    hint: `Your files are as the box left them: commit them again. What it left is in ${kept}; do not run git there.`,
    cause,
  });
}

/** Gives the reason for each repository whose private git directory could not be read. */
async function settle(
  project: Project,
  run: Run,
  record: RunRecord,
  outer: Repository,
  half?: string[],
): Promise<Error[]> {
  const { root } = project;
  const inCheckout = (loan: Loan, path = "") => relative(root, join(loan.workTree, path));
  const disarm = (folders: string[]) => disarmNewRepositories(project, outer, record, folders);

  // The search skips node_modules and folders that cannot be listed, but git enters a submodule wherever it is.
  const searches = Promise.all([
    findChanges(project, run.lockPath, half),
    ...record.loans.map(async (loan) => (await listGitlinks(outer, loan)).map((path) => inCheckout(loan, path))),
  ]);
  const open = record.loans.filter((loan) => !closeIfUntouched(loan));
  const [changes, ...gitlinks] = await searches;
  const unreadable: Error[] = [];
  try {
    await disarm([...changes.repositories, ...gitlinks.flat()]);
    for (const loan of open) {
      const { bringBack, readWork } = await import("./bring-back.ts");
      const work = await readWork(outer, loan, inCheckout(loan)).catch((error) => void unreadable.push(error));
      if (!work) continue;
      await disarm(work.returned.gitlinks.map((path) => inCheckout(loan, path)));
      await bringBack(project, work);
    }
  } finally {
    if (changes.changed.length + changes.unreadable.length > 0) {
      await (await import("./autorun.ts")).listAutorunFiles(project, outer, record.loans, changes);
    }
  }
  return unreadable;
}
