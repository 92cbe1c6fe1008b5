import type { Finding } from "../finding.ts";
import { isCutShort } from "../secrets/detector.ts";
import { type RuleOptions, scanBuffer, toFindings } from "../secrets/scan.ts";
import { BlobScans } from "./blob-scans.ts";
import { type BlobSource, type Change, type Commit, hasBlob } from "./commits.ts";
import { firstOfEach } from "./violation.ts";

export interface HistoryOptions extends RuleOptions {
  /** Called after each commit, with how many are done. */
  onProgress?(commits: number): void;
}

/** Enough to keep a reader busy while this process scans, and few enough to bound memory. */
const MAX_CHANGES_IN_FLIGHT = 2048;

/** Finds the credentials that each commit introduces, in its files and in its message. Give commits oldest first. */
export function scanHistory(
  commits: Iterable<Commit> | AsyncIterable<Commit>,
  source: BlobSource,
  options: HistoryOptions = {},
): Promise<Finding[]> {
  return introducedSecrets(commits, new BlobScans(source, options), options);
}

export async function introducedSecrets(
  commits: Iterable<Commit> | AsyncIterable<Commit>,
  scans: BlobScans,
  options: HistoryOptions,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  const seen: { id: string }[] = [];
  const inFlight: { changes: number; result: Promise<Finding[]> }[] = [];
  let changes = 0;

  async function settle(limit: number): Promise<void> {
    for (let oldest = inFlight[0]; oldest && changes > limit; oldest = inFlight[0]) {
      for (const finding of await oldest.result) findings.push(finding);
      changes -= oldest.changes;
      inFlight.shift();
      options.onProgress?.(seen.length - inFlight.length);
    }
  }

  for await (const commit of commits) {
    const result = scanCommit(commit, scans, options);
    // A failure is thrown when its turn comes.
    result.catch(() => {});
    seen.push({ id: commit.id });
    inFlight.push({ changes: commit.changes.length + 1, result });
    changes += commit.changes.length + 1;
    if (changes > MAX_CHANGES_IN_FLIGHT) await settle(MAX_CHANGES_IN_FLIGHT / 2);
  }
  await settle(0);
  return firstOfEach(findings, seen);
}

/** The ids of the blobs that a commit replaces or removes. */
export function formerBlobs(changes: readonly Change[]): Set<string> {
  const ids = new Set<string>();
  for (const { before } of changes) for (const entry of before) if (hasBlob(entry)) ids.add(entry.id);
  return ids;
}

async function scanCommit(commit: Commit, scans: BlobScans, options: RuleOptions): Promise<Finding[]> {
  const former = formerBlobs(commit.changes);
  const written = commit.changes.filter(({ after }) => hasBlob(after) && !former.has(after.id));
  const results = await Promise.all(written.map(({ after }) => scans.of(after?.id ?? "")));
  const findings = scanBuffer(commit.message, { ...options, path: "" }).map((finding) => ({
    ...finding,
    message: finding.message.replace(/\.$/, ", in the commit's message."),
    fix: "Reword the commit. If the secret is real and was shared, revoke it.",
  }));

  if (results.some(({ detections }) => detections.length > 0)) {
    // What was in any file that the commit touches is not new: it was kept, or moved with a file or a function.
    const formerScans = await Promise.all(Array.from(former, (id) => scans.of(id)));
    const known = new Set(formerScans.flatMap(({ detections }) => detections.map(({ digest }) => digest)));
    for (const [index, { detections }] of results.entries()) {
      const fresh = detections.filter((detection) => isCutShort(detection) || !known.has(detection.digest));
      for (const finding of toFindings(fresh, written[index]?.path ?? "")) findings.push(finding);
    }
  }
  return findings.map((finding) => ({ ...finding, commit: commit.id }));
}
