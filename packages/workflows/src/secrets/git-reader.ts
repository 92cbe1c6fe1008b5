import { createReadStream, existsSync } from "node:fs";
import { BlobReader, type Git } from "@coop/gitops";
import type { Blob, RepositoryReader } from "@coop/policy-scan";
import { CoopError } from "../core/error.ts";

export interface LfsOptions {
  /** Where the content of a Git LFS pointer is. If a file is there, it is scanned in the pointer's place. */
  lfsObjectPath?(oid: string): string | undefined | Promise<string | undefined>;
}

/** A larger blob is streamed by a git process of its own. */
const MAX_BYTES_AT_ONCE = 16 * 1024 * 1024;
const MAX_POINTER_BYTES = 1024;
const POINTER_MARK = Buffer.from("oid sha256:");
const POINTER = /^\s*version https?:\S+\r?\n(?:.*\r?\n)*?oid sha256:([\da-f]{64})\b/;
const PLAIN_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\noid \S+\nsize \d+\n$/;

/** Whether a blob may stand for content in Git LFS. */
export const mayBePointer = (blob: Buffer) => blob.length <= MAX_POINTER_BYTES && blob.includes(POINTER_MARK);

/** Answers the scanner's reads from a repository. */
export class GitReader implements RepositoryReader, Disposable {
  readonly #git: Git;
  readonly #blobs: BlobReader;
  readonly #lfs: LfsOptions;

  constructor(git: Git, lfs: LfsOptions = {}) {
    this.#git = git;
    this.#blobs = new BlobReader(git);
    this.#lfs = lfs;
  }

  async readBlob(id: string): Promise<Blob> {
    const blob = await this.#blobs.read(id, { maxBytes: MAX_BYTES_AT_ONCE });
    if (!blob) {
      throw new CoopError("missing-object", `Git lacks the object ${id}, so it cannot be scanned.`, {
        hint: "In a partial clone, fetch the missing objects. Otherwise run `git fsck`.",
      });
    }
    const { size, content } = blob;
    if (!content) return { size, content: this.#stream(id) };
    return { size, content: (mayBePointer(content) && (await this.#lfsContent(content))) || content };
  }

  async listTree(commit: string) {
    const records = await this.#git.fields(["ls-tree", "-r", "-z", "--full-tree", commit]);
    // Each is `MODE TYPE ID<tab>PATH`.
    return records.map((record) => {
      const tab = record.indexOf("\t");
      return {
        mode: record.slice(0, 6),
        id: record.slice(record.indexOf(" ", 7) + 1, tab),
        path: record.slice(tab + 1),
      };
    });
  }

  [Symbol.dispose](): void {
    this.#blobs[Symbol.dispose]();
  }

  async *#stream(id: string): AsyncGenerator<Uint8Array> {
    const { stdout, done } = this.#git.start(["cat-file", "blob", id], { input: "" });
    yield* stdout;
    await done;
  }

  async #lfsContent(pointer: Buffer): Promise<AsyncGenerator<Uint8Array> | undefined> {
    const text = pointer.toString();
    const oid = POINTER.exec(text)?.[1];
    const path = oid && (await this.#lfs.lfsObjectPath?.(oid));
    if (!path || !existsSync(path)) return undefined;
    return (async function* () {
      yield* createReadStream(path);
      // A pointer may carry lines of its own, and those are committed too.
      if (!PLAIN_POINTER.test(text)) yield Buffer.from(`\n${text}`);
    })();
  }
}
