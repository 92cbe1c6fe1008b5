import { GitError } from "../error.ts";
import type { Git } from "../run/git.ts";
import type { UntrustedDir } from "../untrusted/untrusted-dir.ts";
import type { Vault } from "../vault/vault.ts";
import { intactFiles } from "./intact-files.ts";
import { withOwnIndex } from "./own-index.ts";
import { openView, STATUS } from "./view.ts";

export interface FileStatus {
  /** Tracked files that are changed or removed. */
  modified: string[];
  /** Files that are neither tracked nor ignored. A folder of them is listed once, with a final slash. */
  untracked: string[];
}

export interface StatusOptions {
  /** List each untracked file, not the folders that hold them. */
  everyFile?: boolean;
  /** Leave out untracked files, also those in submodules. */
  trackedOnly?: boolean;
  /** Also look for changes that exist only in the clone's index. */
  staged?: boolean;
}

/** A pipe in the place of an ignore file would keep git waiting for ever. */
const TIMEOUT_MS = 60_000;

/** How the files of an untrusted clone differ from `commit`, which the vault must hold. Submodules are not entered. */
export async function fileStatus(vault: Vault, dir: UntrustedDir, commit: string, options: StatusOptions) {
  requirePlainRules(dir);
  const git = await openView(vault, dir.root, commit);
  const untrackedFiles = options.trackedOnly ? "-uno" : options.everyFile ? "-uall" : "-unormal";
  const args = [...STATUS, untrackedFiles];
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const [entries, index] = await Promise.all([
    git.fields(args, { signal }).catch((cause) => Promise.reject(signal.aborted ? tooSlow(dir, cause) : cause)),
    options.staged || vault.parent.config.flag("core.sparsecheckout") ? readOwnIndex(vault, dir, commit) : undefined,
  ]);
  const withCode = (test: (code: string) => boolean) =>
    entries.filter((entry) => test(entry.slice(0, 2))).map((entry) => entry.slice(3));

  const intact = await intactFiles(
    vault,
    dir,
    commit,
    withCode((code) => code === " M"),
  );
  const changed = withCode((code) => code !== "??" && code !== " D").filter((path) => !intact.has(path));
  const removed = withCode((code) => code === " D").filter((path) => !index?.outsideSparse.has(path));
  const untracked = withCode((code) => code === "??");
  const modified = [...new Set([...changed, ...removed, ...(index?.staged ?? [])])].sort();
  return { modified, untracked } satisfies FileStatus;
}

/** Fails at once in the commonest case that would otherwise wait for the timeout. */
function requirePlainRules(dir: UntrustedDir): void {
  if ([".gitignore", ".gitattributes"].some((name) => dir.stat(name)?.isFIFO())) throw tooSlow(dir);
}

function tooSlow(dir: UntrustedDir, cause?: unknown): GitError {
  return new GitError("unreadable-files", `The files in ${dir.root} cannot be compared with its last commit.`, {
    hint: "Look there for a named pipe called .gitignore or .gitattributes, and remove it.",
    cause,
  });
}

function readOwnIndex(vault: Vault, dir: UntrustedDir, commit: string) {
  return withOwnIndex(vault, dir, async (git) => {
    const [staged, outsideSparse] = await Promise.all([
      git.fields(["diff-index", "--cached", "--name-only", "-z", "--ignore-submodules=none", commit]),
      vault.parent.config.flag("core.sparsecheckout") ? skippedPaths(git) : [],
    ]);
    return { staged, outsideSparse: new Set(outsideSparse) };
  });
}

async function skippedPaths(git: Git): Promise<string[]> {
  const entries = await git.fields(["ls-files", "-t", "-z"]);
  return entries.filter((entry) => entry.startsWith("S ")).map((entry) => entry.slice(2));
}
