export { type Merge, type MergeOptions, mergeAll, mergeFork, type Refusal } from "./merge.ts";
export { type Undone, undoMerge } from "./undo.ts";
