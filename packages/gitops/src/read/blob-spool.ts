import { randomUUID } from "node:crypto";
import { closeSync, fstatSync, openSync, readSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import type { Git, GitProcess } from "../run/git.ts";

const MAX_BLOB_BYTES = 16 * 1024 * 1024;
/** Git is stopped when it has written this much, so that the file cannot fill the disk. */
const MAX_FILE_BYTES = 128 * 1024 * 1024;
/** Small enough to stay in the processor's cache. */
const READ_BYTES = 512 * 1024;
const LINE_FEED = 10;
const SPACE = 32;

/**
 * A git process that writes blobs to a file with no name, which is read as it grows. A pipe holds so little that git
 * and a busy reader would mostly wait for each other.
 */
export class BlobSpool implements Disposable {
  readonly #fd: number;
  readonly #process: GitProcess;
  readonly #buffer = Buffer.allocUnsafe(MAX_BLOB_BYTES + READ_BYTES);
  /** Where the next record starts, and how much must follow before it is worth another look. */
  #position = 0;
  #awaited = 1;
  #state: "running" | "full" | "failed" = "running";

  constructor(git: Git, dir: string) {
    const path = join(dir, `coop-blobs-${randomUUID()}`);
    this.#fd = openSync(path, "wx+", 0o600);
    unlinkSync(path);
    this.#process = git.start(["cat-file", "--batch-command", "--buffer"], { output: this.#fd });
    const end = () => {
      this.#state = this.#process.child.killed ? "full" : "failed";
    };
    this.#process.done.then(end, end);
  }

  /** The file grows only while git is `running`. */
  get state() {
    return this.#state;
  }

  ask(ids: readonly string[]): void {
    if (ids.length > 0) this.#process.child.stdin?.write(`contents ${ids.join("\ncontents ")}\nflush\n`);
  }

  /**
   * The next answers, if any are complete. Their bytes last until the next call. An object that is missing or too
   * large is undefined.
   */
  take(): (Buffer | undefined)[] {
    const written = fstatSync(this.#fd).size;
    if (written > MAX_FILE_BYTES) this.#process.child.kill();
    if (written < this.#position + this.#awaited) return [];

    const wanted = Math.max(READ_BYTES, this.#awaited);
    const bytes = this.#buffer.subarray(0, readSync(this.#fd, this.#buffer, 0, wanted, this.#position));
    const answers: (Buffer | undefined)[] = [];
    let at = 0;
    this.#awaited = 1;
    while (at < bytes.length) {
      const { start, end, fits } = recordAt(bytes, at);
      if (fits && end > bytes.length) {
        this.#awaited = end - at;
        break;
      }
      answers.push(fits ? bytes.subarray(start, end - 1) : undefined);
      at = end;
    }
    this.#position += at;
    return answers.length > 0 ? answers : this.take();
  }

  [Symbol.dispose](): void {
    this.#process.child.kill();
    closeSync(this.#fd);
  }
}

/** Reads the line `ID TYPE SIZE`, which the content and a line feed follow, or `ID missing`. */
function recordAt(bytes: Buffer, at: number): { start: number; end: number; fits: boolean } {
  const start = bytes.indexOf(LINE_FEED, at) + 1;
  if (start === 0) return { start, end: bytes.length + 1, fits: true };
  const size = Number(bytes.toString("latin1", bytes.lastIndexOf(SPACE, start - 1), start));
  return { start, end: Number.isNaN(size) ? start : start + size + 1, fits: size <= MAX_BLOB_BYTES };
}
