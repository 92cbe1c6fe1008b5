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

/** Enough to keep a reader busy while this process scans. More would only hold memory. */
const MAX_CHANGES_IN_FLIGHT = 1024;
const CHANGES_PER_PART = MAX_CHANGES_IN_FLIGHT / 4;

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
  const inFlight: { weight: number; commitsDone: number; result: Promise<Finding[]> }[] = [];
  let load = 0;

  async function settle(limit: number): Promise<void> {
    for (let oldest = inFlight[0]; oldest && load > limit; oldest = inFlight[0]) {
      for (const finding of await oldest.result) findings.push(finding);
      load -= oldest.weight;
      inFlight.shift();
      options.onProgress?.(oldest.commitsDone);
    }
  }

  for await (const commit of commits) {
    seen.push({ id: commit.id });
    for (const finding of secretsInMessage(commit, options)) findings.push(finding);
    const former = formerBlobs(commit.changes);
    const written = commit.changes.filter(({ after }) => hasBlob(after) && !former.has(after.id));
    do {
      const part = written.splice(0, CHANGES_PER_PART);
      const result = secretsInFiles(commit.id, part, former, scans);
      // A failure is thrown when its turn comes.
      result.catch(() => {});
      inFlight.push({ weight: part.length + 1, commitsDone: seen.length - Number(written.length > 0), result });
      load += part.length + 1;
      if (load > MAX_CHANGES_IN_FLIGHT) await settle(MAX_CHANGES_IN_FLIGHT / 2);
    } while (written.length > 0);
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

function secretsInMessage({ id, message }: Commit, options: RuleOptions): Finding[] {
  return scanBuffer(message, options).map((finding) => ({
    ...finding,
    commit: id,
    message: finding.message.replace(/\.$/, ", in the commit's message."),
    fix: "Reword the commit. If the secret is real and was shared, revoke it.",
  }));
}

async function secretsInFiles(
  commit: string,
  written: readonly Change[],
  former: ReadonlySet<string>,
  scans: BlobScans,
): Promise<Finding[]> {
  const results = await Promise.all(written.map(({ before, after }) => scans.of(after?.id ?? "", before[0]?.id)));
  if (results.every(({ detections }) => detections.length === 0)) return [];

  // What was in any file that the commit touches is not new: it was kept, or moved with a file or a function.
  const formerScans = await Promise.all(Array.from(former, (id) => scans.of(id)));
  const known = new Set(formerScans.flatMap(({ detections }) => detections.map(({ digest }) => digest)));
  return results.flatMap(({ detections }, index) => {
    const fresh = detections.filter((detection) => isCutShort(detection) || !known.has(detection.digest));
    return toFindings(fresh, written[index]?.path ?? "").map((finding) => ({ ...finding, commit }));
  });
}
