import { Git } from "@coop/gitops";
import type { Finding } from "@coop/policy-scan";
import { hostEnvironment } from "../config/host-environment.ts";
import type { Project } from "../config/index.ts";
import type { Host } from "../core/host.ts";
import { scanRange } from "./history.ts";
import { readReviewed } from "./reviewed.ts";
import { scanStaged } from "./staged.ts";
import { scanWorkingTree } from "./working-tree.ts";

export interface CheckSecretsOptions {
  /** Also scan the files that git ignores. */
  includeIgnored?: boolean | undefined;
  /** Scan the commits of this range, or of every branch and tag for `--all`, and not the files. */
  history?: string | undefined;
}

export interface SecretsReport {
  findings: Finding[];
  /** How many more findings .coopsecretsignore lists as reviewed. */
  reviewed: number;
  scanned: { files: number } | { commits: number };
}

/** Looks for credentials in what git would commit, or in what it has committed. Throws if anything cannot be read. */
export async function checkSecrets(project: Project, options: CheckSecretsOptions = {}): Promise<SecretsReport> {
  const { root, host } = project;
  const reviewed = readReviewed(root);
  const git = new Git({ cwd: root, env: hostEnvironment(project) });
  const { findings: all, ...scanned } =
    options.history === undefined
      ? await scanCheckout(git, options.includeIgnored ?? false, progress(host, "files"))
      : await scanRange(git, options.history, progress(host, "commits"));
  const findings = all.filter(({ fingerprint }) => !reviewed.has(fingerprint));
  return { findings, reviewed: all.length - findings.length, scanned };
}

async function scanCheckout(git: Git, includeIgnored: boolean, onProgress: (files: number) => void) {
  const [tree, staged] = await Promise.all([scanWorkingTree(git, { includeIgnored, onProgress }), scanStaged(git)]);
  const inTree = new Set(tree.findings.map(({ fingerprint }) => fingerprint));
  return { ...tree, findings: tree.findings.concat(staged.filter(({ fingerprint }) => !inTree.has(fingerprint))) };
}

const QUIET_START_MS = 1000;
const INTERVAL_MS = 200;

function progress(host: Host, unit: string): (count: number) => void {
  const start = Date.now();
  let due = start + QUIET_START_MS;
  return (count) => {
    const now = Date.now();
    if (now < due) return;
    due = now + INTERVAL_MS;
    host.notify({ level: "progress", message: `Scanning: ${count} ${unit} in ${Math.round((now - start) / 1000)} s` });
  };
}
