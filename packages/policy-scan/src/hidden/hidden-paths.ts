import { posix } from "node:path";
import type { Ignore } from "ignore";
import { BuiltInNames } from "./built-in.ts";
import { type IgnoreFile, parseIgnoreFile } from "./ignore-file.ts";

/** Why a path is hidden. */
export type HiddenMatch = { kind: "built-in" } | { kind: "coopignore"; file: string; line: number };

export interface HiddenPathsOptions {
  /** The project's absolute path. It is needed only to apply files that are above the project. */
  root?: string;
  ignoreFiles?: Iterable<IgnoreFile>;
}

/** All that the merge policy asks of `HiddenPaths`, so that a caller can read its files as they are needed. */
export type HiddenPathMatcher = { match(path: string): HiddenMatch | undefined };

interface Scope {
  file: string;
  /** The file's folder: absolute, folded, and ending in a slash. */
  folder: string;
  rules: Ignore;
}

/** What applies to everything in one folder. `prefix` is the folder as the scope's own file sees it. */
interface Folder {
  builtIn: BuiltInNames;
  scopes: (Scope & { prefix: string })[];
}

const fold = (path: string) => path.normalize().toLowerCase();

/**
 * Decides which paths a box may not see and a merge may not change. Letter case never matters. Each .coopignore is
 * judged alone, so its `!` lines undo only its own rules: adding a file can hide more, never less.
 */
export class HiddenPaths {
  readonly #root: string;
  readonly #scopes: Scope[] = [];
  /** A walker asks about many names in each folder, so a folder is worked out once. */
  readonly #folders = new Map<string, Folder>();

  constructor({ root = "/project", ignoreFiles = [] }: HiddenPathsOptions = {}) {
    this.#root = fold(posix.resolve("/", root));
    for (const file of ignoreFiles) this.add(file);
  }

  /** Adds a .coopignore, as a walker does on entering its folder. Throws if the file cannot be read with certainty. */
  add(file: IgnoreFile): void {
    const folder = fold(posix.join(posix.resolve(this.#root, file.path), "../"));
    this.#scopes.push({ file: file.path, folder, rules: parseIgnoreFile(file) });
    this.#folders.clear();
  }

  /**
   * Says why a path, relative to the project and with forward slashes, is hidden. All that is in a hidden folder is
   * hidden, so a walker need not enter one. Where both kinds of rule apply, the answer is the .coopignore.
   */
  match(path: string, { directory = false } = {}): HiddenMatch | undefined {
    if (path.endsWith("/")) return this.match(path.slice(0, -1), { directory: true });
    const split = path.lastIndexOf("/") + 1;
    const name = fold(path.slice(split));
    if (name === "") return undefined;
    const { builtIn, scopes } = this.#folder(path.slice(0, split));
    for (const { file, rules, prefix } of scopes) {
      const { ignored, rule } = rules.checkIgnore(prefix + name + (directory ? "/" : ""));
      if (ignored) return { kind: "coopignore", file, line: Number(rule?.mark) };
    }
    return (directory ? builtIn.hidesFolder(name) : builtIn.hidesFile(name)) ? { kind: "built-in" } : undefined;
  }

  isHidden(path: string, options?: { directory?: boolean }): boolean {
    return this.match(path, options) !== undefined;
  }

  #folder(path: string): Folder {
    const known = this.#folders.get(path);
    if (known) return known;
    const folded = fold(path).replace(/^\.\//, "");
    const absolute = `${this.#root}/${folded}`.replace(/^\/\//, "/");
    const scopes = this.#scopes
      .filter(({ folder }) => absolute.startsWith(folder))
      .map((scope) => ({ ...scope, prefix: absolute.slice(scope.folder.length) }));
    const folder = { builtIn: new BuiltInNames(folded), scopes };
    this.#folders.set(path, folder);
    return folder;
  }
}

/** The .coopignore files above a project that apply to it, if they exist: nearest first, stopping below `home`. */
export function ignoreFilesAbove(root: string, home: string): string[] {
  if (posix.resolve(root) === posix.resolve(home)) return [];
  const files: string[] = [];
  const stops = [posix.resolve(home), "/"];
  for (let dir = posix.resolve(root, ".."); !stops.includes(dir); dir = posix.dirname(dir)) {
    files.push(posix.join(dir, ".coopignore"));
  }
  return files;
}
