import { existsSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { TaskQueue } from "@coop/tasks";
import { isWithin } from "../box/workspace.ts";
import type { Project } from "../config/index.ts";
import { realPathOf } from "../config/real-path.ts";
import { CoopError } from "../core/error.ts";
import { currentSubproject, locate, QUEUE_PATH } from "./location.ts";

export interface QueueChoice {
  /** The `--tasks` flag: queue folders to use in place of the project's. */
  tasks?: readonly string[];
}

/** The chosen queue folders, which must exist; or else those of COOP_TASKS; or else the root's and each subproject's. */
export function openQueue(project: Project, choice: QueueChoice = {}): TaskQueue {
  const dirs = queueDirs(project, choice);
  const missing = choice.tasks?.length ? dirs.find((dir) => !existsSync(dir)) : undefined;
  if (!missing) return queueAt(project, dirs);
  throw new CoopError("no-queue", `There is no task queue at ${missing}.`, {
    hint: "Check the path, or start a queue there with `coop tasks add TITLE --tasks DIR`.",
  });
}

/** Owners and leases are kept where no box can write, and are shared by all projects that use a folder. */
export function queueAt(project: Project, dirs: readonly string[]): TaskQueue {
  return new TaskQueue(dirs, { stateDir: join(project.paths.state, "queues"), related: queueDirs(project) });
}

/** Real paths. The first is where a new task goes: the current subproject's, when there is one. */
export function queueDirs(project: Project, { tasks = [] }: QueueChoice = {}): string[] {
  const { root, settings, file } = project;
  // In a fork, a relative path means the parent's folder of that name: the queue is never in the fork.
  const cwd = tasks.some((dir) => !isAbsolute(dir)) ? locate(project).parentCwd : root;
  if (tasks.length > 0) return tasks.map((dir) => realPathOf(resolve(cwd, dir)));
  if (settings.tasks?.length) return settings.tasks.map((dir) => realPathOf(resolve(root, dir)));

  const subprojects = file.subprojects.map((subproject, index) => {
    if (isWithin(root, realPathOf(join(root, subproject)))) return subproject;
    const where = file.where("subprojects", index);
    throw new CoopError("invalid-setting", `${where}: the subproject ${subproject} leads outside the repository.`, {
      hint: "List only folders of this repository.",
    });
  });
  const owners = new Set([currentSubproject(project) ?? ".", ".", ...subprojects]);
  return [...owners].map((owner) => realPathOf(join(root, owner, QUEUE_PATH)));
}
