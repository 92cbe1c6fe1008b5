import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GitError, ifExists } from "../error.ts";
import { lfsObjectPath, requireDefaultStore, storeLfsObject } from "../lfs/store.ts";
import type { Repository } from "../read/repository.ts";
import { readRefFiles, unfinishedOperation } from "../untrusted/refs.ts";
import { UntrustedDir } from "../untrusted/untrusted-dir.ts";
import { Vault } from "../vault/vault.ts";
import {
  blobsIn,
  compareIndexes,
  gitlinksIn,
  type Index,
  type IndexChanges,
  isIndexFile,
  readIndex,
  readIntendedPaths,
} from "./index-entries.ts";
import { BRANCHES, type Loan, type Position, readOwnRefs, TAGS } from "./loan.ts";
import { OPERATION_FILES, type Operation } from "./operation.ts";

/** What a borrower says it left in its git directory. */
interface Claims {
  head: Position;
  /** The branches and tags that are new or have moved. */
  moved: Map<string, string>;
  /** Oldest first. */
  stashes: { commit: string; message: string }[];
  operation: Operation;
  /** A rebase has stopped half way. Its state is not taken back. */
  rebasing: boolean;
}

/** A borrower's work. Every object that it names has been checked, and is in the owner's repository. */
export interface Returned extends Claims {
  lentIndex: Index;
  staged: IndexChanges;
  /** The paths at which `staged` puts a submodule. */
  gitlinks: string[];
}

const MAX_INDEX_BYTES = 1024 ** 3;
/** Where a rebase or a merge that has stopped keeps the uncommitted changes that it put aside. */
const AUTOSTASH_FILES = ["rebase-merge/autostash", "rebase-apply/autostash", "MERGE_AUTOSTASH"];
const OBJECT_ID = /\b(?:[0-9a-f]{64}|[0-9a-f]{40})\b/g;

/** What git does not allow in a ref's name, and bytes that are not UTF-8. */
const BAD_REF_NAME = /[\p{Cc} ~^:?*[\\\ufffd]|\.\.|@\{|\/[./]|\.lock(\/|$)|[./]$/u;

/** Ends a loan that has nothing to take back, and says whether it is over. It starts no process. */
export function closeIfUntouched(loan: Loan): boolean {
  try {
    if (!isUntouched(loan)) return false;
    // One step ends the loan, so an interrupted removal cannot pass for the borrower's doing.
    renameSync(loan.dir, `${loan.dir}-closed`);
    rmSync(`${loan.dir}-closed`, { recursive: true });
    return true;
  } catch {
    // If the loan is still open, `readReturn` says what is wrong with it.
    return !existsSync(loan.dir);
  }
}

function isUntouched(loan: Loan): boolean {
  const dir = new UntrustedDir(loan.dir);
  const { head, moved, stashes, operation } = readClaims(dir, loan);
  const lent = ifExists(() => readFileSync(join(loan.dir, "index")));
  return (
    head.ref === loan.head.ref &&
    head.commit === loan.head.commit &&
    moved.size + stashes.length === 0 &&
    OPERATION_FILES.every((name) => operation[name] === loan.operation[name]) &&
    (dir.read("git/index", { maxBytes: MAX_INDEX_BYTES }) ?? Buffer.of()).equals(lent ?? Buffer.of())
  );
}

/** Copies a borrower's objects into the repository, without running git in its directory. No ref moves. */
export async function readReturn(repository: Repository, loan: Loan): Promise<Returned> {
  const dir = new UntrustedDir(loan.dir);
  const claims = readClaims(dir, loan);
  using vault = new Vault(join(loan.dir, "vault"), repository);
  const [{ lentIndex, staged }, own] = await Promise.all([readStaged(dir, vault), readOwnRefs(repository.git)]);

  const gitlinks = gitlinksIn(staged);
  if (gitlinks.some((path) => path.includes("\ufffd"))) throw malformed("a submodule's name is not UTF-8");

  const commits = [
    ...(claims.head.commit ? [claims.head.commit] : []),
    ...[...claims.moved].filter(([name]) => name.startsWith(BRANCHES)).map(([, id]) => id),
    ...claims.stashes.map(({ commit }) => commit),
    ...Object.entries(claims.operation).flatMap(
      ([name, text]) => (name.endsWith("_HEAD") && text.match(OBJECT_ID)) || [],
    ),
  ];
  const known = new Set(own.refs.values());
  const fresh = [...new Set([...commits, ...claims.moved.values(), ...blobsIn(staged)])].filter((id) => !known.has(id));
  if (fresh.length > 0) await vault.import(dir, { gitDir: "git", commits: fresh, known: [...known] });
  const objects = await Promise.all(commits.map((id) => vault.objects.read(id, { maxBytes: 0 })));
  if (objects.some((object) => object?.type !== "commit")) throw malformed("a branch does not name a commit");
  if (fresh.length > 0) await vault.send(repository.git, fresh, [...known]);
  await takeLfsFiles(dir, repository);
  return { ...claims, lentIndex, staged, gitlinks };
}

function readClaims(dir: UntrustedDir, loan: Loan): Claims {
  const { head, refs } = readRefFiles(dir, "git", ["refs/heads", "refs/tags"]);
  const isReturnable = (name: string) =>
    [BRANCHES, TAGS].some((kind) => name.startsWith(kind)) && !BAD_REF_NAME.test(name);
  const usable = head.ref ? head.ref.startsWith(BRANCHES) && isReturnable(head.ref) : head.commit;
  if (!usable) throw malformed("HEAD names neither a branch nor a commit");

  const stashLog = (refs.has("refs/stash") && dir.readText("git/logs/refs/stash")) || "";
  const stashes = stashLog.matchAll(/^[0-9a-f]+ ([0-9a-f]{64}|[0-9a-f]{40}) [^\t\n]*\t?([^\0\n]{0,1000})/gm);
  const autostashes = AUTOSTASH_FILES.flatMap((name) => dir.readText(`git/${name}`)?.match(OBJECT_ID) ?? []);
  const operation = OPERATION_FILES.map((name) => [name, dir.readText(`git/${name}`)]);
  return {
    head,
    moved: new Map([...refs].filter(([name, id]) => isReturnable(name) && loan.refs[name] !== id)),
    stashes: [
      ...Array.from(stashes, ([, commit = "", message = ""]) => ({ commit, message })),
      ...autostashes.map((commit) => ({ commit, message: "autostash" })),
    ],
    rebasing: unfinishedOperation(dir.list("git").map(({ name }) => name)) === "rebase",
    operation: Object.fromEntries(operation.filter(([, text]) => text !== undefined)),
  };
}

/** Git reads a private copy of the borrower's index, under the vault's settings. */
async function readStaged(dir: UntrustedDir, vault: Vault): Promise<{ lentIndex: Index; staged: IndexChanges }> {
  mkdirSync(join(dir.root, "returned"), { recursive: true });
  const names = dir.list("git").map(({ name }) => name);
  for (const name of names.filter(isIndexFile)) {
    writeFileSync(join(dir.root, "returned", name), dir.read(`git/${name}`, { maxBytes: MAX_INDEX_BYTES }) ?? "");
  }
  const gitFor = (folder: string) =>
    vault.git.with({
      cwd: vault.parent.root,
      config: { "core.bare": "false" },
      variables: { GIT_WORK_TREE: vault.parent.root, GIT_INDEX_FILE: join(dir.root, folder, "index") },
    });
  const [lentIndex, returned, intended] = await Promise.all([
    readIndex(gitFor("")),
    readIndex(gitFor("returned")),
    readIntendedPaths(gitFor("returned")),
  ]);
  const staged = compareIndexes(lentIndex, names.includes("index") ? returned : lentIndex);
  for (const path of intended) staged.delete(path);
  return { lentIndex, staged };
}

/** Only a file whose content matches its name is stored. */
async function takeLfsFiles(dir: UntrustedDir, repository: Repository): Promise<void> {
  for (const path of dir.files("git/lfs/objects")) {
    const oid = path.match(/\/([0-9a-f]{64})$/)?.[1];
    if (!oid || existsSync(lfsObjectPath(repository.commonDir, oid))) continue;
    requireDefaultStore(repository);
    await storeLfsObject(dir.open(path), repository.commonDir, oid);
  }
}

function malformed(reason: string): GitError {
  return new GitError("damaged-history", `The borrowed git directory is malformed: ${reason}.`, {
    hint: "Commit the working files again.",
  });
}
