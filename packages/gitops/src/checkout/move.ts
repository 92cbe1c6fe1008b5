import { GitError } from "../error.ts";
import { isAncestor } from "../read/ancestry.ts";
import { type Repository, readHead } from "../read/repository.ts";
import type { Git } from "../run/git.ts";
import { parallelCheckout } from "../run/parallel-checkout.ts";
import { exactGit, requireClean, requireIdle, uncommittedPaths } from "./require-clean.ts";
import { requireRoom } from "./require-room.ts";

/** A checkout's branch, index and files going from one commit to another. Save it before it starts. */
export interface Move {
  branch: string;
  from: string;
  to: string;
  /** Folders, from the root, that are the same in both commits, and whose unstaged changes are left as they are. */
  exempt?: readonly string[] | undefined;
}

/** How far an interrupted move got. */
export type MoveState =
  /** Nothing of it is there, and nothing else is uncommitted. */
  | { kind: "not-started" }
  /** The index and files are exactly those of `to`; the branch is still at `from`. */
  | { kind: "files-moved" }
  | { kind: "done" }
  | { kind: "other-branch" }
  | { kind: "mismatch"; paths: string[] };

/** Refuses, and changes nothing, unless the move can lose nothing. `source` is a git that holds both commits. */
export async function checkMove(repository: Repository, move: Move, source: Git): Promise<void> {
  const [head, ...checks] = await Promise.allSettled([
    readHead(repository),
    requireClean(repository, move.branch, move.exempt),
    requireRoom(repository.root, source, move),
  ]);
  if (head.status === "fulfilled" && (head.value.branch !== move.branch || head.value.commit !== move.from)) {
    throw new GitError("checkout-moved", `${move.branch} moved, or another branch was checked out, in the meantime.`, {
      hint: "Your checkout was left as it is. Run the command again.",
    });
  }
  for (const check of [head, ...checks]) if (check.status === "rejected") throw check.reason;
}

/** Updates the index and files. Once started, git finishes even if this process is killed, and holds `lock` until then. */
export async function moveFiles(repository: Repository, { from, to }: Move, lock?: number): Promise<void> {
  const git = exactGit(repository).with({ config: parallelCheckout() });
  await git.run(["update-index", "-q", "--ignore-submodules", "--refresh"], { expect: [0, 1], finishHolding: lock });
  await git.run(["read-tree", "-m", "-u", from, to], { finishHolding: lock });
}

/** Moves the branch, unless someone else has. */
export async function moveBranch({ git }: Repository, { branch, from, to }: Move, reason: string, lock?: number) {
  await git.run(["update-ref", "-m", reason, `refs/heads/${branch}`, to, from], { finishHolding: lock });
}

export async function moveState(repository: Repository, { branch, from, to, exempt }: Move): Promise<MoveState> {
  const { git } = repository;
  const ref = `refs/heads/${branch}`;
  const [head, hasTo, hasFrom, backwards] = await Promise.all([
    readHead(repository),
    isAncestor(git, to, ref),
    isAncestor(git, from, ref),
    from !== to && isAncestor(git, to, from),
  ]);
  if (hasTo && !(backwards && hasFrom)) return { kind: "done" };
  if (head.branch !== branch) return { kind: "other-branch" };

  requireIdle(repository, branch);
  const { all, unstaged } = await uncommittedPaths(repository, exempt);
  if (all.length === 0) return { kind: "not-started" };
  const staged = await git.fields(["diff-index", "--cached", "--name-only", "-z", to], { expect: [0, 128] });
  if (head.commit === from && unstaged.length + staged.length === 0) return { kind: "files-moved" };
  // Name what differs from the nearer of the two states that can be resumed.
  const fromMoved = [...new Set([...staged, ...unstaged])];
  return { kind: "mismatch", paths: head.commit === from && fromMoved.length < all.length ? fromMoved : all };
}
