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
export { addTask, claimTask, listDecisions, listTasks, type OpenDecision } from "./manage.ts";
export { openQueue, type QueueChoice } from "./queue.ts";
