export {
  describeProblem,
  type ListedTask,
  type Listing,
  type Problem,
  type TaskDraft,
  type TaskPlace,
  type TaskQueue,
  type TaskState,
} from "@coop/tasks";
export type { QueueChoice } from "./location.ts";
export { addTask, claimTask, listDecisions, listTasks, type OpenDecision } from "./manage.ts";
export { openQueue } from "./queue.ts";
