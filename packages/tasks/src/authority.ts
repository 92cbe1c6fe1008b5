import { TaskError } from "./error.ts";
import type { Ownership } from "./ownership.ts";
import type { TaskPlace } from "./task.ts";

/** By what right a task is moved. With neither field, the caller is a person, who may move any unassigned task. */
export interface Authority {
  /** The token of the task's assignment. The move is refused if that assignment has ended. */
  token?: string;
  /** Take the task from the worker that it is assigned to. A running task is never taken. */
  force?: boolean;
}

export async function checkAuthority(ownership: Ownership, place: TaskPlace, authority: Authority): Promise<void> {
  const owner = place.state === "in_progress" ? ownership.ownerOf(place.id) : undefined;
  const assignment = owner?.kind === "worker" ? owner : undefined;
  if (authority.token !== undefined) {
    if (assignment?.token === authority.token) return;
    throw new TaskError("task-not-assigned", `Task ${place.id} is no longer assigned to this worker.`, {
      hint: "Someone has moved it since. See where it is with `coop tasks ls`.",
    });
  }
  if (!assignment) return;
  if (await ownership.isRunning(place.id)) {
    throw new TaskError("task-running", `Task ${place.id} is running in ${assignment.name}.`, {
      hint: "Wait for it, or stop its loop first.",
    });
  }
  if (authority.force) return;
  throw new TaskError("task-assigned", `Task ${place.id} is assigned to ${assignment.name}.`, {
    hint: "Let it finish there, or take it away with --force.",
  });
}
