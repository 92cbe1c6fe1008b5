export type { FileGroup, PlannedFile } from "./file-order.ts";
export { type GateOptions, type GateResult, runGate } from "./gate.ts";
export { blockingFindings, type MergePlan, type Planned, type PlannedCommit, planMerge } from "./plan.ts";
export { type Dossier, findPager, gateReview, type Pager, type Review, readPatch, reviewFork } from "./review.ts";
export { showInDifftool, showInEditor, showInReviewCommand } from "./tools.ts";
