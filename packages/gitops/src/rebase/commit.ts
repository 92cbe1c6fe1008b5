import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { GitError } from "../error.ts";
import type { Vault } from "../vault/vault.ts";

/** The parts of a commit that a rebase keeps. Its text is Latin-1, one character a byte, so no encoding is harmed. */
export interface Commit {
  tree: string;
  parents: string[];
  /** `Name <email> seconds zone` */
  author: string;
  committer: string;
  encoding?: string | undefined;
  message: string;
}

/** Signatures and unknown headers are dropped: no review shows them, and no scan reads them. */
export async function readCommit({ objects }: Vault, id: string): Promise<Commit> {
  const object = await objects.read(id);
  if (object?.type !== "commit" || !object.content) {
    throw new GitError("damaged-history", `${id} is not a commit.`, { hint: "Point HEAD at a commit, and try again." });
  }
  const text = object.content.toString("latin1");
  const end = text.includes("\n\n") ? text.indexOf("\n\n") : text.length;
  const lines = text.slice(0, end).split("\n");
  const header = (name: string) =>
    lines.filter((line) => line.startsWith(`${name} `)).map((line) => line.slice(name.length + 1));
  const [tree = "", author = "", committer = ""] = ["tree", "author", "committer"].map((name) => header(name)[0]);
  const encoding = header("encoding")[0]?.match(/^[\w-]{1,16}$/)?.[0];
  return { tree, parents: header("parent"), author, committer, encoding, message: text.slice(end + 2) };
}

function serialize({ tree, parents, author, committer, encoding, message }: Commit): Buffer {
  const headers = [
    `tree ${tree}`,
    ...parents.map((id) => `parent ${id}`),
    `author ${author}`,
    `committer ${committer}`,
  ];
  const text = [...headers, ...(encoding ? [`encoding ${encoding}`] : []), "", message].join("\n");
  return Buffer.from(`commit ${text.length}\0${text}`, "latin1");
}

export function commitId({ parent }: Vault, commit: Commit): string {
  return createHash(parent.objectFormat).update(serialize(commit)).digest("hex");
}

/** Writes a loose object directly, since git would need one process for each commit of a rebase. */
export function writeCommit(vault: Vault, commit: Commit): string {
  const id = commitId(vault, commit);
  const folder = join(vault.path, "objects", id.slice(0, 2));
  const draft = join(folder, `tmp_obj_${randomUUID()}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(draft, deflateSync(serialize(commit)));
  renameSync(draft, join(folder, id.slice(2)));
  return id;
}

/** A commit that holds `tree` and counts the history of `parents` as already applied, for git to merge into. */
export function writeMergeTarget(vault: Vault, tree: string, parents: readonly string[]): string {
  const identity = `coop <coop@localhost> ${Math.floor(Date.now() / 1000)} +0000`;
  return writeCommit(vault, {
    tree,
    parents: [...new Set(parents)],
    author: identity,
    committer: identity,
    message: "",
  });
}
