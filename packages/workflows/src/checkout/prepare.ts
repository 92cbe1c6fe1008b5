import { lstatSync, mkdirSync } from "node:fs";
import { join, relative } from "node:path";
import { lendRepository, openNested, type Repository } from "@coop/gitops";
import type { Walk } from "../box/hidden/walk.ts";
import { isWithin } from "../box/workspace.ts";
import type { Project } from "../config/project.ts";
import { CoopError } from "../core/error.ts";
import { innerForksFolders } from "./inner-forks.ts";
import { StandIns } from "./read-only.ts";
import { listRuns, type Run } from "./runs.ts";
import { isSearched } from "./survey.ts";

/** Decides which repositories a run borrows and what its box must not write. The loans are yet to be filled. */
export async function prepareRun(project: Project, run: Run, outer: Repository, tree: Walk) {
  const { root } = project;
  // A repository that appeared during another run, which has yet to be settled, may be that box's work.
  const unsettled = listRuns(project).flatMap(({ record }) => record.read() ?? []);
  const nested = tree.repositories
    .filter((folder) => folder !== "" && isSearched(folder))
    .map((folder) => folder.slice(0, -1))
    .filter((path) => unsettled.every((other) => other.nested.includes(path)))
    // A run that was settled since the walk has renamed those that were.
    .filter((path) => lstatSync(join(root, path, ".git"), { throwIfNoEntry: false }));
  const closed = tree.matches.filter(({ path, reason }) => path.endsWith("/") && reason !== "built-in");
  for (const path of ["", ...nested]) refuseSymlink(join(root, path, ".git"));

  const opened = await Promise.all(nested.map((path) => openNested(outer, path)));
  const repositories = [outer, ...opened.filter((repository) => repository !== undefined)];
  const loans = repositories.map((repository, index) => ({
    ...lendRepository(repository, { dir: join(run.dir, `${index}`), objectsAt: `/coop/git/${index}` }),
    workTree: repository.root,
    gitDir: repository.gitDir,
    exclude: [],
  }));

  const standIns = new StandIns(root, run.dir);
  for (const path of tree.settings.filter(isSearched)) standIns.keepSettings(path);
  for (const { root, gitDir } of repositories) {
    if (gitDir !== join(root, ".git")) standIns.show(join(root, ".git"), `gitdir: ${gitDir}\n`);
  }
  for (const repository of repositories) standIns.keepIncludesOf(repository);
  if (tree.hasEmptyFolder) await Promise.all(repositories.map((each) => standIns.keepEmptySubmodulesOf(each)));

  const foreign = nested.filter((_, index) => !opened[index]).map((path) => join(root, path, ".git"));
  const sharedInTree = outer.commonDir !== outer.gitDir && outer.commonDir.startsWith(`${root}/`);
  const innerForks = innerForksFolders(project).filter(
    (folder) => !closed.some(({ path }) => isWithin(join(root, path), folder)),
  );
  const mounts = [
    ...loans.flatMap(({ paths }) => paths),
    ...standIns.mounts.values(),
    ...[...foreign, ...innerForks, ...(sharedInTree ? [outer.commonDir] : [])].map((path) => ({
      source: path,
      target: path,
      readOnly: true,
    })),
  ];
  // An engine would make these mount points as root.
  for (const { gitDir, privateDir } of loans) {
    for (const inner of loans.filter((other) => other.gitDir.startsWith(`${gitDir}/`))) {
      mkdirSync(join(privateDir, relative(gitDir, inner.gitDir)), { recursive: true });
    }
  }
  return { mounts, loans, nested, closed: closed.map(({ path }) => path) };
}

/** No mount can hold a symlink in place, so the box could point it at a git directory of its own. */
function refuseSymlink(path: string): void {
  if (!lstatSync(path).isSymbolicLink()) return;
  throw new CoopError("git-symlink", `${path} is a symlink, which a box could replace.`, {
    hint: "Put a file there that reads `gitdir: ` and the path it leads to, or work in a fork: `coop fork NAME`.",
  });
}
