import { listPaths, moveBranch, moveFiles, moveState, type Repository } from "@coop/gitops";
import type { Project } from "../config/index.ts";
import { CoopError } from "../core/error.ts";
import type { Lock } from "../core/lock.ts";
import { shortId } from "../core/words.ts";
import { findFork, updateFork } from "../fork/record.ts";
import { type Journal, journalFile, lastMergeFile } from "./journal.ts";

/** Changes the checkout under a journal. If this is interrupted, `resume` finishes it or says what is in the way. */
export async function publish(project: Project, parent: Repository, journal: Journal, lock: Lock): Promise<void> {
  journalFile(project).write(journal);
  if (journal.from !== journal.to) {
    try {
      await moveFiles(parent, journal, lock.fd);
    } catch (error) {
      if ((await moveState(parent, journal)).kind === "not-started") journalFile(project).remove();
      throw error;
    }
    await moveBranch(parent, journal, reflogReason(journal), lock.fd);
  }
  await record(project, journal);
}

/** Finishes an interrupted change, and gives its journal. One that had changed nothing yet is forgotten. */
export async function resume(project: Project, parent: Repository, lock: Lock): Promise<Journal | undefined> {
  const journal = journalFile(project).read();
  if (!journal) return undefined;
  const { action, fork, branch, from, to } = journal;
  const again = `\`coop fork ${action === "merge" ? `merge ${fork}` : "undo"}\``;
  const interrupted = `The ${action} of ${fork} on ${branch} was interrupted`;

  const state = await moveState(parent, journal);
  switch (state.kind) {
    case "not-started":
      journalFile(project).remove();
      return undefined;
    case "other-branch":
      throw new CoopError("merge-interrupted", `${interrupted}, and another branch is checked out now.`, {
        hint: `Run \`git switch ${branch}\`, then ${again}.`,
      });
    case "mismatch":
      throw new CoopError(
        "merge-interrupted",
        `${interrupted}, and these files are in the way:${listPaths(state.paths)}`,
        {
          hint:
            `Save any edits of your own to them elsewhere. Then make the checkout exactly what it was (${shortId(from)}) ` +
            `or what it was to become (${shortId(to)}), with \`git restore --staged --worktree --source=ID .\`, and run ${again}.`,
        },
      );
    case "files-moved":
      await moveBranch(parent, journal, reflogReason(journal), lock.fd);
  }
  await record(project, journal);
  project.host.notify({ level: "info", message: `${interrupted}. It is finished now.` });
  return journal;
}

function reflogReason({ action, fork }: Journal): string {
  return `coop: ${action} ${fork}`;
}

/** All that follows from the change. Each step is safe to repeat, and the journal goes last. */
async function record(project: Project, journal: Journal): Promise<void> {
  const { action, source, from, to } = journal;
  const found = findFork(project, journal.fork);
  const fork = found?.generation === journal.generation ? found : undefined;
  if (fork) {
    updateFork(fork, ({ landings }) => {
      const others = landings.filter((landing) => landing.source !== source);
      return { landings: action === "merge" ? [...others, { source, from, to }] : others };
    });
  }
  if (journal.tasks) {
    const { deliverTasks, takeBackTasks } = await import("../loop/delivery.ts");
    if (action === "merge") await deliverTasks(project, journal.tasks, fork);
    else if (fork) await takeBackTasks(project, journal.tasks, fork);
  }
  if (action === "undo") lastMergeFile(project).remove();
  else if (from !== to) lastMergeFile(project).write(journal);
  journalFile(project).remove();
}
