import { posix } from "node:path";
import type { Ignore } from "ignore";
import { isSecretFile, isSecretFolder } from "./built-in.ts";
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

const fold = (path: string) => path.normalize().toLowerCase();

/**
 * Decides which paths a box may not see and a merge may not change. Letter case never matters. Each .coopignore is
 * judged alone, so its `!` lines undo only its own rules: adding a file can hide more, never less.
 */
export class HiddenPaths {
  readonly #root: string;
  readonly #scopes: Scope[] = [];

  constructor({ root = "/project", ignoreFiles = [] }: HiddenPathsOptions = {}) {
    this.#root = posix.resolve("/", root);
    for (const file of ignoreFiles) this.add(file);
  }

  /** Adds a .coopignore, as a walker does on entering its folder. Throws if the file cannot be read with certainty. */
  add(file: IgnoreFile): void {
    const folder = fold(posix.join(posix.resolve(this.#root, file.path), "../"));
    this.#scopes.push({ file: file.path, folder, rules: parseIgnoreFile(file) });
  }

  /**
   * Says why a path, relative to the project and with forward slashes, is hidden. All that is in a hidden folder is
   * hidden, so a walker need not enter one. Where both kinds of rule apply, the answer is the .coopignore.
   */
  match(path: string, { directory = false } = {}): HiddenMatch | undefined {
    const isFolder = directory || path.endsWith("/");
    const folded = fold(path.replace(/^\.\/|\/$/g, ""));
    return this.#matchIgnoreFiles(isFolder ? `${folded}/` : folded) ?? matchBuiltIn(folded, isFolder);
  }

  isHidden(path: string, options?: { directory?: boolean }): boolean {
    return this.match(path, options) !== undefined;
  }

  #matchIgnoreFiles(path: string): HiddenMatch | undefined {
    if (this.#scopes.length === 0) return undefined;
    const absolute = posix.join(fold(this.#root), path);
    for (const { file, folder, rules } of this.#scopes) {
      if (absolute === folder || !absolute.startsWith(folder)) continue;
      const { ignored, rule } = rules.checkIgnore(absolute.slice(folder.length));
      if (ignored) return { kind: "coopignore", file, line: Number(rule?.mark) };
    }
    return undefined;
  }
}

function matchBuiltIn(path: string, isFolder: boolean): HiddenMatch | undefined {
  let hidden = isFolder ? isSecretFolder(path) : isSecretFile(path);
  for (let end = path.indexOf("/"); end !== -1 && !hidden; end = path.indexOf("/", end + 1)) {
    hidden = isSecretFolder(path.slice(0, end));
  }
  return hidden ? { kind: "built-in" } : undefined;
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
