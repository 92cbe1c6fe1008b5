import { execFile } from "node:child_process";
import { delimiter, isAbsolute } from "node:path";
import type { Project } from "../config/project.ts";
import { CoopError } from "../core/error.ts";

// `find` walks a tree several times faster than Node, follows no symlink, and works beside this process.

/** The user's environment, less the folders on PATH where a box could put a `git` or a `find` of its own. */
export function hostEnvironment({ host, root }: Project) {
  const isSafe = (dir: string) => isAbsolute(dir) && !`${dir}/`.startsWith(`${root}/`);
  return { ...host.env, PATH: host.env.PATH?.split(delimiter).filter(isSafe).join(delimiter) || "/usr/bin:/bin" };
}

/** Each `.git`, `.coopignore` and `.agent/*.yaml` in the checkout. */
export function findGuardedPaths(project: Project): Promise<string[]> {
  return find(project, ["-name", ".git", "-o", "-name", ".coopignore", "-o", "-path", "*/.agent/*.yaml"]);
}

/** Each `.git`, and all that changed since `marker` was written, ignored or not. No program can set this time back. */
export function findChangedPaths(project: Project, marker: string): Promise<string[]> {
  return find(project, ["-name", ".git", "-o", "-cnewer", marker]);
}

function find(project: Project, test: string[]): Promise<string[]> {
  const skip = ["-type", "d", "(", "-name", ".git", "-o", "-name", "node_modules", ")", "-prune"];
  const args = [".", "(", "(", "-path", ".", "-o", ...test, ")", "-print0", "-o", "-true", ")", ...skip];
  const env = { PATH: hostEnvironment(project).PATH, LC_ALL: "C" };
  const options = { cwd: project.root, env, maxBuffer: Number.POSITIVE_INFINITY };
  return new Promise((resolve, reject) => {
    execFile("find", args, options, (cause, stdout) => {
      // Exit code 1 is also for a folder that cannot be read, so the sign of a search that ran is its first result.
      if (!stdout.startsWith(".\0") || (cause && cause.code !== 1)) {
        const hint = "Install GNU findutils, then run the command again.";
        return reject(new CoopError("survey-failed", `${project.root} could not be searched.`, { hint, cause }));
      }
      const paths = stdout.split("\0").map((path) => path.slice("./".length));
      // The folder that could not be read may be the checkout itself.
      resolve([...paths.filter((path) => path !== "" && path !== ".git"), ...(cause ? ["."] : [])]);
    });
  });
}

/** The folders that hold a `.git` among these paths. */
export function repositoriesAmong(paths: readonly string[]): string[] {
  return paths.filter((path) => path.endsWith("/.git")).map((path) => path.slice(0, -"/.git".length));
}
