export { type CreateOptions, createFork } from "./create.ts";
export { findEditor, openInEditor } from "./editor.ts";
export { type EnterOptions, enterFork, runInFork } from "./enter.ts";
export { claimedHead, type Inspection, inspectFork, openParent, type Parent, uncommittedPaths } from "./inspect.ts";
export { forkNameProblem } from "./name.ts";
export { type Fork, findFork, type Landing, listForks, openFork } from "./record.ts";
export { type Removal, type RemoveOptions, removeFork, tryRemoveFork } from "./remove.ts";
export { type ForkState, type ForkSummary, summarizeFork, summarizeForks } from "./summary.ts";
export { isRunning, useFork } from "./use.ts";
