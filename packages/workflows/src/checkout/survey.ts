import { execFile } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { UntrustedDir } from "@coop/gitops";
import type { Project } from "../config/project.ts";
import { CoopError, hasCode, undefinedOn } from "../core/error.ts";
import { progressLine, SLOW_MS } from "../core/progress.ts";

// `find` walks a tree several times faster than Node, follows no symlink, and works beside this process.

/** The user's environment, less the folders on PATH where a box could put a `git` or a `find` of its own. */
export function hostEnvironment({ host, root }: Project) {
  const isSafe = (dir: string) => isAbsolute(dir) && !`${dir}/`.startsWith(`${root}/`);
  return { ...host.env, PATH: host.env.PATH?.split(delimiter).filter(isSafe).join(delimiter) || "/usr/bin:/bin" };
}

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

/**
 * All that changed since `marker` was written, ignored or not. It goes by a time that no program can set back. A second
 * search takes the folders in `apart`, unless a box has moved them or put a symlink on their way.
 */
export async function findChanges(project: Project, marker: string, apart: readonly string[] = []): Promise<Changes> {
  const tree = new UntrustedDir(project.root);
  const isPlain = (path: string) => undefinedOn(["not-plain", "EACCES"], () => tree.stat(path))?.isDirectory();
  const others = apart.filter(isPlain).map((path) => `./${path}`);
  const searches = [find(project, marker, ["."], others), others.length > 0 ? find(project, marker, others, []) : []];
  using progress = progressLine(project.host, "Checking what the box changed…");
  const slow = setTimeout(progress.show, SLOW_MS);
  const found = [...new Set((await Promise.all(searches).finally(() => clearTimeout(slow))).flat())];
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
  const wanted = ["(", "-samefile", marker, "-o", "-cnewer", marker, "-o", "-name", ".git", ")"];
  const skipped = [
    "-name",
    ".git",
    "-o",
    "-name",
    "node_modules",
    ...except.flatMap((path) => ["-o", "-samefile", path]),
  ];
  const args = [
    marker,
    ...folders,
    "(",
    ...wanted,
    "-print0",
    "-o",
    "-true",
    ")",
    "-type",
    "d",
    "(",
    ...skipped,
    ")",
    "-prune",
  ];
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
