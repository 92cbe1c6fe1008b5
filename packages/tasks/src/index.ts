export type { Authority } from "./authority.ts";
export { type Decision, parseDecision } from "./decision.ts";
export { findCycles } from "./dependencies.ts";
export { describeProblem, MalformedTaskError, type Problem, TaskError, type TaskErrorCode } from "./error.ts";
export { MAX_NOTE_BYTES } from "./files.ts";
export { isTaskId, taskIdFor } from "./id.ts";
export type { Listing } from "./listing.ts";
export { appendNote, type NoteName, readNote, writeNote } from "./notes.ts";
export { type Proposal, parseProposal } from "./proposal.ts";
export { type Lease, type QueueOptions, type TakeOptions, TaskQueue } from "./queue.ts";
export {
  type AssignedTask,
  type Assignment,
  type Claim,
  type ListedTask,
  type Owner,
  STATE_FOLDERS,
  TASK_STATES,
  type Task,
  type TaskContent,
  type TaskDraft,
  type TaskPlace,
  type TaskState,
  type Worker,
} from "./task.ts";
export { formatTask, parseTask } from "./task-file.ts";
