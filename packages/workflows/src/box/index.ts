export { checkBox } from "./check.ts";
export { hiddenPathsFor } from "./hidden/rules.ts";
export { forkUrls } from "./ports.ts";
export { releaseWorkspace } from "./release.ts";
export type { BoxRequest, ProviderAccess } from "./request.ts";
export { runCommand, runShell } from "./run-command.ts";
export { listBoxes, type Run } from "./runs.ts";
export { type RunningBox, runBox, startBox } from "./start.ts";
export { checkoutOf, type Workspace } from "./workspace.ts";
