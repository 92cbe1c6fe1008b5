export { PolicyScanError, type PolicyScanErrorCode } from "./error.ts";
export { type HiddenMatch, HiddenPaths, type HiddenPathsOptions, ignoreFilesAbove } from "./hidden/hidden-paths.ts";
export type { IgnoreFile } from "./hidden/ignore-file.ts";
