import { listPaths } from "@coop/gitops";
import { CoopError } from "../core/error.ts";
import { count, shortId } from "../core/words.ts";
import type { Inspection, Parent } from "../fork/inspect.ts";
import { updateFork } from "../fork/record.ts";
import { blockingFindings, type MergePlan } from "../review/plan.ts";

export function requireBranch({ root, head }: Parent): string {
  if (head.branch) return head.branch;
  throw new CoopError(
    "detached-head",
    `${root} is on no branch (its HEAD is detached), so there is none to merge into.`,
    {
      hint: "Run `git switch BRANCH`, or `git switch -c NEW` to make one here. Then run the command again.",
    },
  );
}

export function requireFinished({ fork: { name }, refs: { unfinished } }: Inspection): void {
  if (!unfinished) return;
  throw new CoopError("fork-busy", `Fork ${name} is in the middle of a ${unfinished}.`, {
    hint: `Finish it there, or run \`coop fork ${name} -- git ${unfinished} --abort\`.`,
  });
}

/** Refuses a plan that the policy blocks. Only an ordinary fork can be forced past it. */
export function requirePolicy(
  plan: Pick<MergePlan, "fork" | "isolated" | "findings">,
  { force = false }: { force?: boolean | undefined },
): void {
  const blocked = blockingFindings(plan);
  if (blocked.length === 0 || (force && !plan.isolated)) return;
  const lines = blocked.map(({ rule, path, line, commit, message }) => {
    const place = [path && `${path}${line ? `:${line}` : ""}`, commit && `(${shortId(commit)})`].filter(Boolean);
    return `${place.join(" ")}: ${message} [${rule}]`;
  });
  const fix = `Take them out of the commits in the fork; a later commit that removes them is not enough. \`coop fork review ${plan.fork}\` says how.`;
  throw new CoopError(
    "policy",
    `Fork ${plan.fork} is blocked by ${count(blocked.length, "finding")}:${listPaths(lines)}`,
    {
      hint: `${fix} ${plan.isolated ? "An isolated fork cannot be forced." : "If you have checked them, add --force."}`,
    },
  );
}

/** Gives the fork the parent's new commits, so that one command there can start on the conflict, and describes it. */
export async function conflictRefusal(inspection: Inspection, branch: string, paths: string[]): Promise<CoopError> {
  const { fork, clone, head, range } = inspection;
  const upstream = `origin/${branch}`;
  await clone.offer(range.onto, upstream, { known: [head] });
  updateFork(fork, ({ bases }) => ({ bases: [...new Set([...bases, range.onto])] }));

  const landed = fork.landings.findLast(({ source }) => range.after.includes(source))?.source;
  const step = landed ? `merge ${upstream}` : `rebase ${upstream}`;
  const keep = landed ? ` Commit ${shortId(landed)} is merged already, and must stay as it is.` : "";
  return new CoopError("conflict", `Fork ${fork.name} conflicts with ${branch} in:${listPaths(paths)}`, {
    hint:
      `Your checkout is unchanged. The fork (${fork.path}) now has ${branch} as ${upstream}.${keep}\n` +
      `Run \`coop fork ${fork.name} -- git ${step}\`, or ask its agent to, and resolve the conflict. Then merge again.`,
  });
}
