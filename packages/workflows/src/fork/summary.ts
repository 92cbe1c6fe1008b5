import { statSync } from "node:fs";
import { join } from "node:path";
import { changedFiles, type EarlyStatus, forkPoint, hasLanded, listCommits } from "@coop/gitops";
import { rememberedAgent } from "../agent/remembered.ts";
import { forkUrls } from "../box/ports.ts";
import type { Project } from "../config/index.ts";
import { StateFile } from "../core/state-file.ts";
import { type LoopStatus, loopStatus } from "../loop/status.ts";
import { type Cache, cachedBadge, readCache } from "../pr/cache.ts";
import type { Badge } from "../pr/types.ts";
import { type Inspection, inspectFork, openParent, type Parent } from "./inspect.ts";
import type { Fork } from "./record.ts";
import { isRunning, useLockPath } from "./use.ts";

/**
 * `running`: a box is in it. `dirty`: it has uncommitted work. `ready`: it has commits to merge. `landed`: all of its
 * work is in the parent. `clean`: it has no work yet. `unreadable`: see `problem`.
 */
export type ForkState = "running" | "dirty" | "ready" | "landed" | "clean" | "unreadable";

interface Work {
  /** Those that have not been merged. */
  commits: number;
  files: number;
  insertions: number;
  deletions: number;
  /** Their changes reached the parent by another road, such as a squash. */
  landed: boolean;
}

export interface ForkSummary extends Omit<Work, "landed"> {
  name: string;
  branch: string;
  path: string;
  agent: string | null;
  state: ForkState;
  /** Null if no loop has run in it. */
  loop: LoopStatus | null;
  /** Its pull request as it was last seen, or null. */
  pr: Badge | null;
  urls: string[];
  isolated: boolean;
  uncommitted: boolean;
  lastActivity: string;
  problem?: string;
}

const NO_WORK: Work = { commits: 0, files: 0, insertions: 0, deletions: 0, landed: false };

/** What a caller that summarizes several forks has at hand. */
interface AtHand {
  parent?: Parent;
  pulls?: Cache;
  started?: EarlyStatus | undefined;
}

/** What is the same for every fork. */
export async function openShared(project: Project): Promise<AtHand> {
  return { parent: await openParent(project), pulls: readCache(project) };
}

export async function summarizeFork(project: Project, fork: Fork, atHand: AtHand = {}): Promise<ForkSummary> {
  const { name, path, isolated } = fork;
  const [{ branch, landed, problem, uncommitted, activeAt, ...work }, running] = await Promise.all([
    readFacts(project, fork, atHand),
    isRunning(project, fork),
  ]);
  const stateOf = (): ForkState => {
    if (running) return "running";
    if (problem) return "unreadable";
    if (uncommitted) return "dirty";
    if (work.commits > 0 && !landed) return "ready";
    return landed || fork.landings.length > 0 ? "landed" : "clean";
  };
  const usedAt = statSync(useLockPath(project, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const lastActivity = new Date(Math.max(Date.parse(fork.createdAt), usedAt, Math.min(activeAt, Date.now())));
  return {
    name,
    branch,
    path,
    agent: rememberedAgent(fork) ?? null,
    state: stateOf(),
    loop: (await loopStatus(fork)) ?? null,
    pr: cachedBadge(atHand.pulls ?? readCache(project), fork),
    urls: forkUrls(project, name),
    isolated,
    ...work,
    uncommitted,
    lastActivity: lastActivity.toISOString(),
    ...(problem && { problem }),
  };
}

async function readFacts(project: Project, fork: Fork, { parent, started }: AtHand) {
  try {
    using inspection = await inspectFork(project, fork, parent);
    const { clone, refs, head } = inspection;
    const [work, { modified, untracked }] = await Promise.all([
      rememberedWork(inspection),
      clone.status(head, { started }),
    ]);
    const uncommitted = modified.length + untracked.length > 0;
    const activeAt = clone.dir.stat(".git/logs/HEAD")?.mtimeMs ?? 0;
    return { ...work, branch: refs.branch ?? "(detached)", uncommitted, activeAt, problem: undefined };
  } catch (error) {
    return { ...NO_WORK, branch: fork.branch, uncommitted: false, activeAt: 0, problem: (error as Error).message };
  }
}

/** The counts depend only on the commits of the range, so they are worked out once for each. */
async function rememberedWork({ fork, clone: { vault }, range }: Inspection): Promise<Work> {
  const file = new StateFile<{ range: string; work: Work }>(join(fork.stateDir, "summary.json"), 1);
  const key = JSON.stringify(range);
  const remembered = file.read();
  if (remembered?.range === key) return remembered.work;

  const commits = (await listCommits(vault, range)).length;
  if (commits === 0) return NO_WORK;
  const [files, landed] = await Promise.all([
    forkPoint(vault, range).then((start) => changedFiles(vault.git, start, range.head)),
    hasLanded(vault, range),
  ]);
  const total = (side: "insertions" | "deletions") => files.reduce((sum, changed) => sum + changed[side], 0);
  const work = { commits, files: files.length, insertions: total("insertions"), deletions: total("deletions"), landed };
  file.write({ range: key, work });
  return work;
}
