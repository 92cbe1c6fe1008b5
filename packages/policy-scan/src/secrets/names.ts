import type { Finding } from "../finding.ts";
import { type Detection, Detector } from "./detector.ts";
import { toFindings } from "./findings.ts";
import { matcherFor, type RuleOptions } from "./matcher.ts";

/** Finds the credentials in the names of files and folders. */
export function scanNames(paths: readonly string[], options: RuleOptions = {}): Finding[] {
  return detectInNames(paths, options).flatMap(({ path, detection }) => toNameFindings(detection, path, options));
}

export function detectInNames(paths: readonly string[], options: RuleOptions) {
  const detect = (text: string) => new Detector(matcherFor(options)).end(Buffer.from(text));
  // One pass over all the names nearly always settles it.
  if (paths.length === 0 || detect(paths.join("\n")).length === 0) return [];
  return paths.flatMap((path) => detect(path).map((detection) => ({ path, detection })));
}

export function toNameFindings(detection: Detection, path: string, options: RuleOptions): Finding[] {
  return toFindings([detection], path, options).map(({ line: _, ...finding }) => ({
    ...finding,
    message: finding.message.replace(/\.$/, ", in the file's name."),
    fix: "Rename the file. If the secret is real and was shared, revoke it.",
  }));
}
