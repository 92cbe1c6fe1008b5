import { execFile } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { dirname, join, relative } from "node:path";
import { closeIfUntouched, type Loan, listGitlinks, type Repository, UntrustedDir } from "@coop/gitops";
import { hostEnvironment } from "../config/host-environment.ts";
import type { Project } from "../config/project.ts";
import { CoopError, hasCode, undefinedOn } from "../core/error.ts";
import type { Run } from "./runs.ts";

// `find` walks a tree several times faster than Node, follows no symlink, and works beside this process.

/** What lies in node_modules is never searched for changes, so nothing there can be taken for the user's own. */
export function isSearched(path: string): boolean {
  return !path.split("/").includes("node_modules");
}

export interface Changes {
  changed: string[];
  /** Changed paths whose content is unknown. */
  unreadable: string[];
  /** Each folder that holds a `.git`, changed or not: one keeps its time when its folder is moved. */
  repositories: string[];
}

export interface Survey extends Changes {
  /** The search skips node_modules and folders that cannot be listed, but git enters a submodule wherever it is. */
  gitlinks: string[];
  /** The loans that may have something to bring back. */
  open: Loan[];
}

export interface SurveyOptions {
  /** The checkout's own repository. */
  outer: Repository;
  loans: readonly Loan[];
  /** Folders that held up to half of the checkout when the run began. */
  half?: readonly string[];
}

/** What a run whose box has stopped left behind. It changes nothing of the user's, and can be dropped or repeated. */
export async function surveyRun(
  project: Project,
  run: Run,
  { outer, loans, half = [] }: SurveyOptions,
): Promise<Survey> {
  const gitlinksOf = async (loan: Loan) =>
    (await listGitlinks(outer, loan)).map((path) => inCheckout(project, loan, path));
  const searches = Promise.all([findChanges(project, run.lockPath, half), ...loans.map(gitlinksOf)]);
  const open = loans.filter((loan) => !closeIfUntouched(loan));
  const [changes, ...gitlinks] = await searches;
  return { ...changes, gitlinks: gitlinks.flat(), open };
}

/** A path of a lent repository, from the top of the checkout. */
export function inCheckout({ root }: Project, loan: Loan, path = ""): string {
  return relative(root, join(loan.workTree, path));
}

/**
 * All that changed since `marker` was written, ignored or not. It goes by a time that no program can set back. A second
 * search takes the folders in `apart`, unless a box has moved them or put a symlink on their way.
 */
async function findChanges(project: Project, marker: string, apart: readonly string[]): Promise<Changes> {
  const tree = new UntrustedDir(project.root);
  const isPlain = (path: string) => undefinedOn(["not-plain", "EACCES"], () => tree.stat(path))?.isDirectory();
  const others = apart.filter(isPlain).map((path) => `./${path}`);
  const searches = [find(project, marker, ["."], others), others.length > 0 ? find(project, marker, others, []) : []];
  const found = [...new Set((await Promise.all(searches)).flat())];
  const changed = found.filter((path) => !path.endsWith("/.git"));
  const unreadable = [".", ...changed].filter((path) => isUnreadable(join(project.root, path)));
  const repositories = found.filter((path) => path.endsWith("/.git")).map(dirname);
  return { changed, unreadable, repositories };
}

/** A folder that can be entered but not listed hides its files from the search, and not from an editor. */
function isUnreadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return false;
  } catch (error) {
    return hasCode(error, "EACCES") || path.includes("\ufffd");
  }
}

function find(project: Project, marker: string, folders: string[], except: string[]): Promise<string[]> {
  const wanted = anyOf(["-samefile", marker], ["-cnewer", marker], ["-name", ".git"]);
  const skipped = anyOf(["-name", ".git"], ["-name", "node_modules"], ...except.map((path) => ["-samefile", path]));
  const args = [marker, ...folders, ...anyOf([...wanted, "-print0"], ["-true"]), "-type", "d", ...skipped, "-prune"];
  const env = { PATH: hostEnvironment(project).PATH, LC_ALL: "C" };
  const options = { cwd: project.root, env, maxBuffer: Number.POSITIVE_INFINITY };
  return new Promise((resolve, reject) => {
    execFile("find", args, options, (cause, stdout) => {
      // Exit code 1 is also for a folder that cannot be read, so the sign of a search that ran is the marker.
      if (!stdout.startsWith(`${marker}\0`) || (cause && cause.code !== 1)) {
        const hint = "Install GNU findutils, then run the command again.";
        return reject(new CoopError("survey-failed", `${project.root} could not be searched.`, { hint, cause }));
      }
      const paths = stdout
        .split("\0")
        .slice(1)
        .map((path) => path.slice("./".length));
      resolve(paths.filter((path) => path !== "" && path !== ".git"));
    });
  });
}

function anyOf(...tests: string[][]): string[] {
  return ["(", ...tests.flatMap((test) => ["-o", ...test]).slice(1), ")"];
}
