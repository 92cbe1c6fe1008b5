import { isAncestor } from "../read/ancestry.ts";
import { readCommit, writeCommit } from "../rebase/commit.ts";
import { mergeTrees } from "../rebase/merge-trees.ts";
import type { Vault } from "../vault/vault.ts";

/** A commit of a clone, and the pushed commit that stands for it. They hold the same files, but may share no history. */
export interface Pair {
  source: string;
  pushed: string;
}

export type Join = { kind: "joined"; tip: string } | { kind: "conflict"; paths: string[] };

/** Merges `other` into `head` with no checkout. A merge commit is made only if neither holds the other. */
export async function joinCommits(vault: Vault, head: string, other: string, message: string): Promise<Join> {
  const [behind, ahead] = await Promise.all([isAncestor(vault.git, other, head), isAncestor(vault.git, head, other)]);
  if (behind || ahead) return { kind: "joined", tip: behind ? head : other };
  const [merge = { kind: "conflict", paths: [] }] = await mergeTrees(vault, [[head, other]]);
  if (merge.kind === "conflict") return merge;
  const tip = await vault.git.text(["commit-tree", "-p", head, "-p", other, merge.tree], { input: `${message}\n` });
  return { kind: "joined", tip };
}

/**
 * Pairs a remote branch's new tip with a commit that the clone can merge. Pushed commits are rebased or signed copies,
 * so the tip itself would conflict with the clone's own; its stand-in descends from those, and brings only what is new.
 */
export async function pairWith(vault: Vault, tip: string, last: Pair, message: string): Promise<Pair> {
  if (await isAncestor(vault.git, last.source, tip)) return { source: tip, pushed: tip };
  const { tree, author, committer } = await readCommit(vault, tip);
  const text = Buffer.from(`${message}\n`).toString("latin1");
  const source = writeCommit(vault, { tree, parents: [last.source, tip], author, committer, message: text });
  return { source, pushed: tip };
}
