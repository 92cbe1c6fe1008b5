import { BlobSkimmer, type Git, lfsObjectPath, listChanges } from "@coop/gitops";
import { type BlobSource, type Finding, scanHistory } from "@coop/policy-scan";
import { CoopError, hasCode } from "../core/error.ts";
import { GitReader, mayBePointer } from "./git-reader.ts";
import { scanTags } from "./tags.ts";

export interface HistoryScan {
  findings: Finding[];
  commits: number;
}

/** Scans what each commit of a range introduced, and its tags. Content in Git LFS is scanned if it has been fetched. */
export async function scanRange(git: Git, range: string, onProgress: (commits: number) => void): Promise<HistoryScan> {
  const revisions = range === "--all" ? await git.lines(["rev-parse", "--branches", "--tags", "--remotes"]) : [range];
  if (revisions.length === 0) return { findings: [], commits: 0 };
  let lfsDir: Promise<string> | undefined;
  using reader = new GitReader(git, {
    async lfsObjectPath(oid) {
      lfsDir ??= git.text(["rev-parse", "--path-format=absolute", "--git-common-dir"]);
      return lfsObjectPath(await lfsDir, oid);
    },
  });
  using skimmer = new BlobSkimmer(git, git.options.env.TMPDIR ?? "/tmp");
  const source: BlobSource = {
    readBlob: (id) => reader.readBlob(id),
    skimBlobs: (ids, look) => skimmer.skim(ids, (blob, index) => mayBePointer(blob) || look(blob, index)),
  };
  let commits = 0;
  const count = (done: number) => {
    commits = done;
    onProgress(done);
  };
  try {
    const findings = await Promise.all([
      scanHistory(listChanges(git, revisions), source, { onProgress: count }),
      scanTags(git, range === "--all" ? undefined : range),
    ]);
    return { findings: findings.flat(), commits };
  } catch (cause) {
    if (!hasCode(cause, "git-failed") || !/bad revision|invalid revision|unknown revision/i.test(String(cause)))
      throw cause;
    throw new CoopError("bad-range", `"${range}" names no commits in this repository.`, {
      hint: "Give a branch, a commit or a range, as in `coop check-secrets --history main..HEAD`.",
      usage: true,
      cause,
    });
  }
}
