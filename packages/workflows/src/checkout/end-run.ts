import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { openRepository, type Repository } from "@coop/gitops";
import { hostEnvironment } from "../config/host-environment.ts";
import type { Project } from "../config/project.ts";
import { CoopError, hasCode } from "../core/error.ts";
import { withProgress } from "../core/progress.ts";
import { disarmNewRepositories } from "./disarm.ts";
import { type Run, type RunRecord, removeRun, runsDir } from "./runs.ts";
import { inCheckout, type Survey, surveyRun } from "./survey.ts";

/** What the command that started a run still has at hand. */
interface Known {
  repository: Repository;
  /** Begun when the box stopped. */
  survey: Promise<Survey> | undefined;
}

/**
 * Settles a run whose box is gone. The caller holds the run's lock. If git is in the way the run stays, and the next
 * command settles it; if what the box left cannot be read, it is set aside.
 */
export async function endRun(project: Project, run: Run, known?: Known): Promise<void> {
  const record = run.record.read();
  if (!record) return removeRun(run);
  let unreadable: Error[];
  try {
    const outer = known?.repository ?? (await openRepository(project.root, hostEnvironment(project)));
    const survey = () => surveyRun(project, run, { outer, loans: record.loans });
    // A signal that was meant for the box may have ended the early one.
    unreadable = await settle(project, record, outer, known?.survey?.catch(survey) ?? survey());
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
  record: RunRecord,
  outer: Repository,
  surveying: Promise<Survey>,
): Promise<Error[]> {
  const disarm = (folders: string[]) => disarmNewRepositories(project, outer, record, folders);
  const survey = await withProgress(project.host, "Checking what the box changed…", surveying);

  const unreadable: Error[] = [];
  const setAside = (error: Error) =>
    hasCode(error, "git-interrupted") ? Promise.reject(error) : void unreadable.push(error);
  try {
    await disarm([...survey.repositories, ...survey.gitlinks]);
    for (const loan of survey.open) {
      const { bringBack, readWork } = await import("./bring-back.ts");
      const work = await readWork(outer, loan, inCheckout(project, loan)).catch(setAside);
      if (!work) continue;
      await disarm(work.returned.gitlinks.map((path) => inCheckout(project, loan, path)));
      await bringBack(project, work);
    }
  } finally {
    if (survey.changed.length + survey.unreadable.length > 0) {
      await (await import("./autorun.ts")).listAutorunFiles(project, outer, record.loans, survey);
    }
  }
  return unreadable;
}
