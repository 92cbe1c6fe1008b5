import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Git } from "@coop/gitops";
import { type Commit, type Finding, HiddenPaths, ignoreFilesAbove, scanChanges } from "@coop/policy-scan";
import type { Project } from "../config/index.ts";
import { GitReader, type LfsOptions } from "./git-reader.ts";
import { readHostHooks } from "./host-hooks.ts";

/**
 * Applies the merge policy to commits that `git` can read, as `listChanges` gives them. Hidden paths and hooks are the
 * parent's: nothing in the commits can relax the policy.
 */
export async function scanCommits(
  project: Project,
  git: Git,
  commits: readonly Commit[],
  options: LfsOptions = {},
): Promise<Finding[]> {
  if (commits.length === 0) return [];
  const hidden = parentHiddenPaths(project, commits);
  using reader = new GitReader(git, options);
  const host = readHostHooks(project);
  const [findings] = await Promise.all([scanChanges(commits, reader, { hidden, host }), host]);
  return findings;
}

function parentHiddenPaths({ root, host }: Project, commits: readonly Commit[]): HiddenPaths {
  const paths = new Set([...ignoreFilesAbove(root, host.home), ".coopignore"]);
  for (const { path } of commits.flatMap(({ changes }) => changes)) {
    for (const { index } of path.matchAll(/\//g)) paths.add(`${path.slice(0, index)}/.coopignore`);
  }
  const onDisk = (path: string) => (path.startsWith("/") ? path : join(root, path));
  const present = [...paths].filter((path) => existsSync(onDisk(path)));
  return new HiddenPaths({ root, ignoreFiles: present.map((path) => ({ path, content: readFileSync(onDisk(path)) })) });
}
