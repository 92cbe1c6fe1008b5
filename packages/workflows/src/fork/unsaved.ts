import { hasLanded, listCommits } from "@coop/gitops";
import type { Project } from "../config/index.ts";
import { count } from "../core/words.ts";
import { tasksOf } from "../loop/in-fork.ts";
import { type Inspection, inspectFork } from "./inspect.ts";
import type { Fork } from "./record.ts";

const NAMED = 3;

/** What would be lost with the fork, each as a phrase: "2 unmerged commits". None means that all of it has landed. */
export async function unsavedWork(project: Project, fork: Fork): Promise<string[]> {
  try {
    using inspection = await inspectFork(project, fork);
    return [...(await findUnsaved(inspection)), ...((await tasksOf(project, fork))?.unsaved() ?? [])];
  } catch (error) {
    if (!(error instanceof Error && "hint" in error)) throw error;
    return [`work that cannot be checked (${error.message})`];
  }
}

async function findUnsaved({ clone, refs, head, range }: Inspection): Promise<string[]> {
  const unlanded = async (commit: string) => {
    const work = { ...range, head: commit };
    const commits = await listCommits(clone.vault, work);
    return commits.length === 0 || (await hasLanded(clone.vault, work)) ? 0 : commits.length;
  };
  const [commits, { modified, untracked }] = await Promise.all([unlanded(head), clone.status(head, { staged: true })]);

  const branches: string[] = [];
  for (const [name, commit] of refs.branches) {
    if (commit === head) continue;
    await clone.pin(commit);
    if (await unlanded(commit)) branches.push(name);
  }

  const files = [...modified, ...untracked];
  const repositories = await clone.ownRepositories(head);
  const some = (names: string[]) => `${names.slice(0, NAMED).join(", ")}${names.length > NAMED ? ", …" : ""}`;
  return [
    commits > 0 && count(commits, "unmerged commit"),
    files.length > 0 && `uncommitted work (${some(files)})`,
    branches.length > 0 && `unmerged work on another branch (${some(branches)})`,
    repositories.length > 0 && `a worktree or repository inside it (${some(repositories)})`,
    refs.stash && "a stash",
    refs.unfinished && `an unfinished ${refs.unfinished}`,
  ].filter((phrase): phrase is string => Boolean(phrase));
}
