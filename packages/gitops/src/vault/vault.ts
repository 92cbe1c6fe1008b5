import { existsSync, mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { writeGitDir } from "../clone/git-dir.ts";
import { GitError, hasCode } from "../error.ts";
import { BlobReader } from "../read/blob-reader.ts";
import type { Repository } from "../read/repository.ts";
import type { Git } from "../run/git.ts";
import { removeTree } from "../run/remove-tree.ts";
import type { UntrustedDir } from "../untrusted/untrusted-dir.ts";
import { stageObjects } from "./stage-objects.ts";

export interface ImportOptions {
  /** The git directory within the untrusted folder. */
  gitDir?: string;
  commits: readonly string[];
  /** Commits that the vault or its parent already holds with all their history. */
  known: readonly string[];
}

/** These faults are let in so that a scan can name the path and the commit. `send` never lets them out. */
const LEFT_TO_THE_SCAN = ["hasDotgit", "gitmodulesSymlink", "gitmodulesUrl", "gitmodulesPath", "gitmodulesUpdate"];

/**
 * Private git storage beside a parent repository. It reads the parent's objects and never writes them, and it takes
 * commits from an untrusted clone without running git there.
 */
export class Vault implements Disposable {
  readonly path: string;
  readonly parent: Repository;
  /** Git in the vault, with none of the user's settings. */
  readonly git: Git;
  readonly objects: BlobReader;

  /** Opens the vault at `path`, and makes it if there is none. */
  constructor(path: string, parent: Repository) {
    if (!existsSync(join(path, "HEAD"))) {
      writeGitDir(path, { objectFormat: parent.objectFormat, config: { "core.bare": "true" } });
    }
    this.path = path;
    this.parent = parent;
    this.git = parent.git.with({
      cwd: path,
      sealed: true,
      variables: {
        GIT_DIR: path,
        GIT_ALTERNATE_OBJECT_DIRECTORIES: alternates(parent.objectsDir),
        GIT_SHALLOW_FILE: join(parent.commonDir, "shallow"),
      },
    });
    this.objects = new BlobReader(this.git);
  }

  /** Copies commits and all that they reach. Every object is hashed afresh and checked, so none can be forged. */
  async import(dir: UntrustedDir, { gitDir = ".git", commits, known }: ImportOptions): Promise<void> {
    mkdirSync(join(this.path, "staging"), { recursive: true });
    const staging = mkdtempSync(join(this.path, "staging/"));
    const sources = alternates(this.parent.objectsDir, staging);
    const source = this.git.with({ variables: { GIT_ALTERNATE_OBJECT_DIRECTORIES: sources } });
    const relaxed = LEFT_TO_THE_SCAN.map((id) => `${id}=ignore`).join(",");
    const check = this.parent.partial ? "--fsck-objects" : `--strict=${relaxed}`;
    try {
      stageObjects(dir, `${gitDir}/objects`, staging);
      await this.#pipe(source, ["--window=0", "--compression=0"], revisions(commits, known), this.git, check);
    } catch (cause) {
      if (!hasCode(cause, "git-failed")) throw cause;
      const reason = (cause as Error).message.replace(/^.*?: /, "");
      throw new GitError("damaged-history", `The commits in ${dir.root} are incomplete or malformed: ${reason}`, {
        hint: "Run `git fsck` in a box there, and redo the commits that it names.",
        cause,
      });
    } finally {
      void removeTree(staging);
    }
  }

  /** Copies commits into the object storage of another repository, and changes nothing else there. */
  async send(target: Git, commits: readonly string[], known: readonly string[]): Promise<void> {
    await this.#pipe(this.git, ["--no-reuse-object"], revisions(commits, known), target, "--fsck-objects");
  }

  [Symbol.dispose](): void {
    this.objects[Symbol.dispose]();
  }

  async #pipe(source: Git, flags: string[], input: string, target: Git, check: string): Promise<void> {
    const missing = this.parent.partial ? ["--missing=allow-any"] : [];
    const pack = source.start(["pack-objects", "--revs", "--stdout", "--quiet", ...missing, ...flags], { input });
    const index = target.run(["index-pack", "--stdin", check], { input: pack.stdout });
    const [packed, indexed] = await Promise.allSettled([pack.done, index]);
    // Each side fails when the other does, so report the one that had a reason of its own.
    if (packed.status === "rejected" && !/stopped\.$|pipe/i.test(packed.reason.message)) throw packed.reason;
    if (indexed.status === "rejected") throw indexed.reason;
  }
}

/** Input for a command that reads revisions from stdin. */
export function revisions(commits: readonly string[], known: readonly string[]): string {
  return [...commits, ...known.map((id) => `^${id}`), ""].join("\n");
}

/** A value for GIT_ALTERNATE_OBJECT_DIRECTORIES. Quotes let a path hold the separator. */
export function alternates(...paths: string[]): string {
  return paths.map((path) => JSON.stringify(path)).join(":");
}
