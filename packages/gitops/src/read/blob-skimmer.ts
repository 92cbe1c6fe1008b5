import { setImmediate, setTimeout } from "node:timers/promises";
import type { Git } from "../run/git.ts";
import { BlobSpool } from "./blob-spool.ts";

type Look = (content: Buffer, index: number) => void;

/**
 * The quick way through very many blobs, with no promise and no copy for each. It passes over what it cannot give: a
 * large or missing object, and all that is left if the disk fails it. Ask a `BlobReader` for those.
 */
export class BlobSkimmer implements Disposable {
  readonly #git: Git;
  readonly #dir: string;
  #spool: BlobSpool | undefined;
  /** The ids that no spool has answered, and how many of them the present one knows of. */
  readonly #waiting: string[] = [];
  #asked = 0;
  /** Answers that have not been shown yet, the next one last. */
  #answers: (Buffer | undefined)[] = [];
  #lastTurn = Promise.resolve();
  #closed = false;

  /** `dir` is a folder for a temporary file. */
  constructor(git: Git, dir: string) {
    this.#git = git;
    this.#dir = dir;
  }

  /** Shows each blob to `look`, in order. The bytes are good only during that call. */
  skim(ids: readonly string[], look: Look): Promise<void> {
    for (const id of ids) this.#waiting.push(id);
    this.#lastTurn = this.#lastTurn.then(() => this.#show(ids.length, look));
    return this.#lastTurn;
  }

  [Symbol.dispose](): void {
    this.#closed = true;
    this.#dropSpool();
  }

  async #show(count: number, look: Look): Promise<void> {
    for (let index = 0; index < count; index++) {
      while (this.#answers.length === 0) {
        if (this.#closed) return;
        await this.#fetch();
      }
      const content = this.#answers.pop();
      if (content) look(content, index);
    }
  }

  /** Takes the answers that are ready, and gives the rest of the program a turn. */
  async #fetch(): Promise<void> {
    try {
      this.#spool ??= new BlobSpool(this.#git, this.#dir);
    } catch {
      this.#closed = true;
      return;
    }
    this.#spool.ask(this.#waiting.slice(this.#asked));
    this.#answers = this.#spool.take().reverse();
    this.#waiting.splice(0, this.#answers.length);
    this.#asked = this.#waiting.length;

    if (this.#answers.length > 0) return setImmediate();
    if (this.#spool.state === "running") return setTimeout(1);
    this.#closed = this.#spool.state === "failed";
    this.#dropSpool();
  }

  #dropSpool(): void {
    this.#spool?.[Symbol.dispose]();
    this.#spool = undefined;
    this.#asked = 0;
  }
}
