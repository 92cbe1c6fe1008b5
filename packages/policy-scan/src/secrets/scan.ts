import { digest, type Finding } from "../finding.ts";
import { builtInRules } from "../rules/index.ts";
import type { Rule } from "../rules/rule.ts";
import { type Detection, Detector } from "./detector.ts";
import { Matcher } from "./matcher.ts";

export interface RuleOptions {
  /** The rules to apply: `builtInRules` by default. Pass the same array each time, and it is compiled once. */
  rules?: readonly Rule[];
}

export interface ScanOptions extends RuleOptions {
  /** The file's path, to put in findings and their fingerprints. */
  path?: string;
}

/** Content in pieces of any size. */
export type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

const matchers = new WeakMap<readonly Rule[], Matcher>();

export function matcherFor({ rules = builtInRules }: RuleOptions): Matcher {
  let matcher = matchers.get(rules);
  if (!matcher) {
    matcher = new Matcher(rules);
    matchers.set(rules, matcher);
  }
  return matcher;
}

/** Finds the credentials in text or bytes. */
export function scanBuffer(content: Uint8Array | string, options: ScanOptions = {}): Finding[] {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  return toFindings(new Detector(matcherFor(options)).end(bytes), options.path ?? "");
}

/** Finds the credentials in content of any size, in constant memory. The result is that of `scanBuffer`. */
export async function scanStream(chunks: Chunks, options: ScanOptions = {}): Promise<Finding[]> {
  return toFindings(await detectInChunks(chunks, options), options.path ?? "");
}

export async function detectInChunks(chunks: Chunks, options: RuleOptions): Promise<Detection[]> {
  const detector = new Detector(matcherFor(options));
  for await (const chunk of chunks) detector.write(chunk);
  return detector.end();
}

export function toFindings(detections: readonly Detection[], path: string): Finding[] {
  if (detections.length === 0) return [];
  return detections
    .filter(({ rule }) => !rule.exceptPaths || path.search(rule.exceptPaths) === -1)
    .map(({ rule, line, digest: secret }) => ({
      rule: rule.id,
      severity: rule.severity ?? "block",
      path,
      line,
      message: `Possible ${rule.description}.`,
      fix: rule.fix ?? "Remove it and read it from the environment. If it is real and was shared, revoke it.",
      fingerprint: digest(path, secret),
    }));
}
