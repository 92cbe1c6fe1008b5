import { lstatSync, mkdirSync } from "node:fs";
import { join, relative } from "node:path";
import { type LentPath, lendRepository, openNested, openRepository, type Repository } from "@coop/gitops";
import type { LentRepository } from "../box/hidden/git-view.ts";
import type { Walk } from "../box/hidden/walk.ts";
import { isWithin } from "../box/workspace.ts";
import type { Project } from "../config/project.ts";
import { CoopError } from "../core/error.ts";
import type { Host, Notice } from "../core/host.ts";
import { waitForLock } from "../core/lock.ts";
import { endRun } from "./end-run.ts";
import { halfOf } from "./halve.ts";
import { innerForksFolders } from "./inner-forks.ts";
import { StandIns } from "./read-only.ts";
import { recoverCheckout } from "./recover.ts";
import { listRuns, newRun, type Run, removeRun } from "./runs.ts";
import { hostEnvironment, isSearched } from "./survey.ts";

export interface LentCheckout {
  /** To add to the writable mount of the checkout itself. */
  mounts: LentPath[];
  /** The checkout, and the repositories in it that get a private git directory too. */
  repositories: LentRepository[];
  /** Fills those directories. Call it before the box's command starts: from then on, a crash loses nothing. */
  begin(): Promise<void>;
  /** Call it as soon as nothing of the box runs. It starts the work of `finish`, but says nothing yet. */
  startFinishing(): void;
  /** Call it once the box is gone. It brings the box's commits back, and tells the user what it did. */
  finish(): Promise<void>;
}

/**
 * Prepares the user's checkout for a box that may edit its files, but never its `.git` or coop's own settings.
 * `walk` is the one that decides what the box must not see. It is called while git is at work.
 */
export async function lendCheckout(project: Project, walk: () => Walk): Promise<LentCheckout> {
  await recoverCheckout(project);
  const run = newRun(project);
  const opening = openRepository(project.root, hostEnvironment(project));
  opening.catch(() => {});
  const lock = await waitForLock(run.lockPath);
  try {
    const tree = walk();
    const repository = await opening;
    const { mounts, loans, ...record } = await prepare(project, run, repository, tree);
    const fill = async () => {
      const filled = await Promise.all(loans.map(({ fill, exclude }) => fill(exclude)));
      run.record.write({ ...record, loans: filled });
    };
    let filling: Promise<void> | undefined;
    let ending: Promise<void> | undefined;
    const { host, release } = holdNotices(project.host);
    const end = () => (ending ??= endRun({ ...project, host }, run, { repository, half: halfOf(tree.listing) }));
    return {
      mounts,
      repositories: loans,
      begin: () => (filling = fill()),
      startFinishing: () => void end().catch(() => {}),
      async finish() {
        using _lock = lock;
        await filling?.catch(() => {});
        release();
        await end();
      },
    };
  } catch (error) {
    await removeRun(run).finally(() => lock[Symbol.dispose]());
    throw error;
  }
}

/** Until the box is gone its output may still be on its way, and the terminal in its mode. */
function holdNotices(host: Host): { host: Host; release(): void } {
  let held: Notice[] | undefined = [];
  return {
    host: { ...host, notify: (notice) => (held ? held.push(notice) : host.notify(notice)) },
    release() {
      for (const notice of held ?? []) host.notify(notice);
      held = undefined;
    },
  };
}

async function prepare(project: Project, run: Run, outer: Repository, tree: Walk) {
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
  await Promise.all(repositories.map((repository) => standIns.keepInputsOf(repository)));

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
