import { join, relative, sep } from "node:path";
import { isWithin } from "../box/workspace.ts";
import type { Project } from "../config/index.ts";
import { realPathOf } from "../config/real-path.ts";

export const QUEUE_PATH = ".agent/tasks";

/** Where a command was started. */
export interface Location {
  /** The name of the fork that holds the working directory, if one does. */
  fork?: string;
  /** The root of that fork, or of the checkout. */
  tree: string;
  /** The working directory; or, in a fork, the same folder of the checkout. */
  parentCwd: string;
}

export function locate({ host, root, paths }: Project): Location {
  const cwd = realPathOf(host.cwd);
  const [fork, ...below] = isWithin(paths.forks, cwd) ? relative(paths.forks, cwd).split(sep) : [];
  if (!fork || fork.startsWith(".")) return { tree: root, parentCwd: cwd };
  return { fork, tree: join(paths.forks, fork), parentCwd: join(root, ...below) };
}

/** The innermost subproject that holds the working directory, as a path from the root. */
export function currentSubproject(project: Project): string | undefined {
  if (project.file.subprojects.length === 0) return undefined;
  const { parentCwd } = locate(project);
  const folders = project.file.subprojects.map((subproject) => join(project.root, subproject));
  const innermost = folders
    .filter((folder) => isWithin(folder, parentCwd))
    .sort()
    .at(-1);
  return innermost && (relative(project.root, innermost) || undefined);
}

/** The subproject whose queue this is. */
export function subprojectOf({ root, file }: Project, queue: string): string | undefined {
  return file.subprojects.find((subproject) => relative(join(root, subproject), queue) === QUEUE_PATH);
}
