import type { Git } from "@coop/gitops";
import { type Finding, scanHistory } from "@coop/policy-scan";
import { GitReader } from "./git-reader.ts";

const STAGED = ["diff", "--cached", "--raw", "-z", "--no-abbrev", "--no-renames", "--diff-filter=AMT"];

/** Scans what is staged, which git would commit even after the working file has been cleaned. */
export async function scanStaged(git: Git): Promise<Finding[]> {
  const fields = await git.fields([...STAGED, "--ignore-submodules=all"]);
  const changes = [];
  for (let at = 0; at < fields.length; at += 2) {
    const [, mode = "", , id = ""] = (fields[at] ?? "").split(" ");
    changes.push({ path: fields[at + 1] ?? "", before: [], after: { mode, id } });
  }
  using reader = new GitReader(git);
  const findings = await scanHistory([{ id: "index", message: "", changes }], reader);
  return findings.map(({ commit: _, ...finding }) => ({
    ...finding,
    message: finding.message.replace(/\.$/, ", in the staged version."),
    fix: "Stage the file again with `git add`, or unstage it.",
  }));
}
