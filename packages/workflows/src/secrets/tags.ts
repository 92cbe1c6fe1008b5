import type { Git } from "@coop/gitops";
import { type Finding, redact, scanBuffer } from "@coop/policy-scan";

/** A tag with no message of its own has no target. */
const FORMAT = "--format=%(*objectname)%00%(refname:lstrip=2)%00%(if)%(*objectname)%(then)%(contents)%(end)%00";

/** Scans the messages of annotated tags: all of them, or those on the commits of a range. */
export async function scanTags(git: Git, range?: string): Promise<Finding[]> {
  const fields = await git.fields(["for-each-ref", FORMAT, "refs/tags"]);
  const findings: Finding[] = [];
  for (let at = 0; at < fields.length; at += 3) {
    const [target = "", name = "", message = ""] = fields.slice(at, at + 3);
    for (const finding of scanBuffer(message)) {
      findings.push({
        ...finding,
        commit: target.trim(),
        message: `${finding.message.slice(0, -1)}, in the message of the tag ${redact(name)}.`,
        fix: "Make the tag again. If the secret is real and was shared, revoke it.",
      });
    }
  }
  if (findings.length === 0 || range === undefined) return findings;
  const commits = new Set<unknown>(await git.lines(["rev-list", "--end-of-options", range, "--"]));
  return findings.filter(({ commit }) => commits.has(commit));
}
