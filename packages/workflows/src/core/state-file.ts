import { closeSync, fsync, mkdirSync, openSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { CoopError } from "./error.ts";
import { readTextFile } from "./text-file.ts";

/** A JSON file that only coop writes. It is replaced whole or not at all, and carries a format version. */
export class StateFile<T extends object> {
  readonly path: string;
  readonly #version: number;
  readonly #expendable: boolean;

  /** An `expendable` file, such as a cache, is written without waiting for the disk. If damaged, it reads as missing. */
  constructor(path: string, version: number, { expendable = false } = {}) {
    this.#expendable = expendable;
    this.path = path;
    this.#version = version;
  }

  read(): T | undefined {
    const text = readTextFile(this.path);
    if (text === undefined) return undefined;
    const { formatVersion, ...state } = this.#parse(text);
    if (formatVersion === this.#version) return state as T;
    if (this.#expendable) return undefined;
    throw new CoopError(
      "state-version",
      `${this.path} has format ${formatVersion}; this coop reads ${this.#version}.`,
      {
        hint: "Upgrade coop.",
      },
    );
  }

  write(state: T): void {
    this.#write(state, { fsync: !this.#expendable });
  }

  /** Other processes see the file at once, and the disk gets it in the background. For a file that replaces none. */
  create(state: T): void {
    this.#write(state, { fsync: false });
    const fd = openSync(this.path, "r");
    fsync(fd, () => closeSync(fd));
  }

  remove(): void {
    rmSync(this.path, { force: true });
  }

  #write(state: T, options: { fsync: boolean }): void {
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    const text = JSON.stringify({ formatVersion: this.#version, ...state }, null, 2);
    writeFileAtomic.sync(this.path, `${text}\n`, { mode: 0o600, ...options });
  }

  #parse(text: string): { formatVersion?: unknown } {
    try {
      return { ...JSON.parse(text) };
    } catch (cause) {
      if (this.#expendable) return {};
      throw new CoopError("state-damaged", `${this.path} is damaged.`, {
        hint: "Restore it from a backup, or move it away to go on without it.",
        cause,
      });
    }
  }
}
