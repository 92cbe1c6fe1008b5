import { digest, type Finding } from "../finding.ts";
import type { Detection } from "./detector.ts";
import type { RuleOptions } from "./matcher.ts";
import { redact } from "./redact.ts";

/** What some detections mean in the file at `path`, whose name may itself hold a secret. */
export function toFindings(detections: readonly Detection[], path: string, options: RuleOptions): Finding[] {
  if (detections.length === 0) return [];
  const shown = redact(path, options);
  return detections
    .filter(({ rule }) => !rule.exceptPaths || path.search(rule.exceptPaths) === -1)
    .map(({ rule, line, digest: secret }) => ({
      rule: rule.id,
      severity: rule.severity ?? "block",
      path: shown,
      line,
      message: `Possible ${rule.description}.`,
      fix: rule.fix ?? "Remove it and read it from the environment. If it is real and was shared, revoke it.",
      fingerprint: digest(path, secret),
    }));
}
