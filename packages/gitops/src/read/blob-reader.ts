import type { Git, GitProcess } from "../run/git.ts";

export interface GitObject {
  id: string;
  type: "blob" | "tree" | "commit" | "tag";
  size: number;
  /** Undefined when `size` is over the limit that was asked for. */
  content: Buffer | undefined;
}

interface Request {
  name: string;
  maxBytes: number;
  resolve(object: GitObject | undefined): void;
  reject(error: unknown): void;
}

const LINE_FEED = 10;

/** Reads any number of objects through one git process. Reads that are made together travel together. */
export class BlobReader implements Disposable {
  readonly #git: Git;
  #process: GitProcess | undefined;
  #disposed = false;
  #unsent = "";
  #requests: Request[] = [];
  #answered = 0;
  #header = "";
  #object: GitObject | undefined;
  /** How much of the current object, and of the line feed after it, has arrived. */
  #received = 0;

  constructor(git: Git) {
    this.#git = git;
  }

  /** Reads an object by id, or as `COMMIT:PATH`. Gives undefined if there is none. */
  read(name: string, { maxBytes = Number.POSITIVE_INFINITY } = {}): Promise<GitObject | undefined> {
    if (this.#unsent === "") queueMicrotask(() => this.#send());
    this.#unsent += `contents ${name}\0`;
    return new Promise((resolve, reject) => this.#requests.push({ name, maxBytes, resolve, reject }));
  }

  [Symbol.dispose](): void {
    this.#disposed = true;
    this.#process?.child.stdin?.end();
  }

  #send(): void {
    this.#process ??= this.#start();
    this.#process.child.stdin?.write(`${this.#unsent}flush\0`);
    this.#unsent = "";
    // Work that outlives its failed caller may read first now. Git would wait for more, and keep this process alive.
    if (this.#disposed) this.#process.child.stdin?.end();
    if (this.#process.stdout.closed) this.#failWhenDone(this.#process);
  }

  #start(): GitProcess {
    const started = this.#git.start(["cat-file", "--batch-command", "--buffer", "-z"]);
    started.stdout.on("data", (chunk: Buffer) => {
      for (let at = 0; at < chunk.length; )
        at = this.#object ? this.#takeContent(chunk, at) : this.#takeHeader(chunk, at);
    });
    this.#failWhenDone(started);
    return started;
  }

  #failWhenDone({ done }: GitProcess): void {
    const fail = (error: unknown) => {
      for (const request of this.#requests.splice(this.#answered)) request.reject(error);
    };
    done.then(() => fail(new Error("The reader is closed.")), fail);
  }

  #takeHeader(chunk: Buffer, at: number): number {
    const end = chunk.indexOf(LINE_FEED, at);
    this.#header += chunk.toString("latin1", at, end < 0 ? chunk.length : end + 1);
    if (end < 0) return chunk.length;

    const { name, maxBytes } = this.#requests[this.#answered] as Request;
    const [, id, type, digits] = /^([0-9a-f]{40,64}) (blob|tree|commit|tag) (\d+)\n$/.exec(this.#header) ?? [];
    if (id) {
      const size = Number(digits);
      const object: GitObject = { id, type: type as GitObject["type"], size, content: undefined };
      this.#object = object;
      if (size > maxBytes) return end + 1;
      // Most objects arrive in one chunk, and need no copy.
      this.#received = end + 1 + size <= chunk.length ? size : 0;
      object.content = this.#received > 0 ? chunk.subarray(end + 1, end + 1 + size) : Buffer.allocUnsafe(size);
      return end + 1 + this.#received;
    } else if (this.#header.split("\n").length > name.split("\n").length) {
      // Git repeats a name that it cannot find, with any line feeds that the name holds.
      this.#answer();
    }
    return end + 1;
  }

  #takeContent(chunk: Buffer, at: number): number {
    const { size, content } = this.#object as GitObject;
    const length = Math.min(size + 1 - this.#received, chunk.length - at);
    if (content && this.#received < size) chunk.copy(content, this.#received, at, at + length);
    this.#received += length;
    if (this.#received > size) this.#answer();
    return at + length;
  }

  #answer(): void {
    this.#requests[this.#answered++]?.resolve(this.#object);
    // A settled request keeps its object alive, so answered ones are dropped, in bulk to keep that cheap.
    if (this.#answered * 64 >= this.#requests.length) {
      this.#requests = this.#requests.slice(this.#answered);
      this.#answered = 0;
    }
    this.#header = "";
    this.#object = undefined;
    this.#received = 0;
  }
}
