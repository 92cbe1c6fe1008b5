export { PolicyScanError, type PolicyScanErrorCode } from "./error.ts";
export type { Finding, Severity } from "./finding.ts";
export { type HiddenMatch, HiddenPaths, type HiddenPathsOptions, ignoreFilesAbove } from "./hidden/hidden-paths.ts";
export type { IgnoreFile } from "./hidden/ignore-file.ts";
export { builtInRules } from "./rules/index.ts";
export type { Rule, RuleMatch } from "./rules/rule.ts";
export { redact } from "./secrets/redact.ts";
export { type Chunks, type RuleOptions, type ScanOptions, scanBuffer, scanStream } from "./secrets/scan.ts";
