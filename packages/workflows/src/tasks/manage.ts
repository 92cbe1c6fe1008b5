import { join } from "node:path";
import {
  type Decision,
  describeProblem,
  type Listing,
  MalformedTaskError,
  parseDecision,
  readNote,
  type TaskDraft,
  type TaskPlace,
  type TaskQueue,
  type TaskState,
} from "@coop/tasks";
import type { Project } from "../config/index.ts";
import { type QueueChoice, queueDirs } from "./location.ts";
import { openQueue, queueAt } from "./queue.ts";

export interface OpenDecision extends Decision {
  id: string;
  title: string;
  /** The decision.md to write the answer in. */
  path: string;
}

/** Adds a task to the first of the chosen queues, which is made if it does not exist. */
export function addTask(project: Project, draft: TaskDraft, choice: QueueChoice = {}): Promise<TaskPlace> {
  return queueAt(project, queueDirs(project, choice)).add(draft);
}

export function listTasks(project: Project, options: QueueChoice & { states?: TaskState[] } = {}): Promise<Listing> {
  return openQueue(project, options).list(options);
}

/** Holds a task for the person who runs the command, until they release it. */
export function claimTask(project: Project, name: string, choice: QueueChoice = {}): Promise<TaskPlace> {
  const { USER, LOGNAME } = project.host.env;
  return openQueue(project, choice).claim(name, USER || LOGNAME || "a person");
}

/** What each blocked task is waiting to be told. */
export function listDecisions(project: Project, choice: QueueChoice = {}): Promise<OpenDecision[]> {
  return decisionsOf(project, openQueue(project, choice));
}

/** Puts back to do the blocked tasks whose decision.md has an answer, and returns their ids. */
export async function unblockAnswered(project: Project, queue: TaskQueue): Promise<string[]> {
  const answered = (await decisionsOf(project, queue)).filter(({ answer }) => answer).map(({ id }) => id);
  for (const id of answered) {
    // Several loops may start at once, and each finds the same answers.
    await queue.unblock(id).catch((error) => {
      if (queue.find(id)?.state === "blocked") throw error;
    });
  }
  return answered;
}

async function decisionsOf({ host }: Project, queue: TaskQueue): Promise<OpenDecision[]> {
  const { tasks } = await queue.list({ states: ["blocked"] });
  return tasks.flatMap((task) => {
    try {
      return {
        id: task.id,
        title: task.title,
        path: join(task.dir, "decision.md"),
        ...parseDecision(readNote(task, "decision.md")),
      };
    } catch (error) {
      if (!(error instanceof MalformedTaskError)) throw error;
      host.notify({ level: "warning", message: describeProblem(error.problem) });
      return [];
    }
  });
}
