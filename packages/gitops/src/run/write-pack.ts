import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Git } from "./git.ts";

export interface Selection {
  commits: readonly string[];
  /** Commits that the receiver already holds with all their history. */
  known: readonly string[];
}

/** Input for a command that reads revisions from stdin. */
export function revisions({ commits, known }: Selection): string {
  return [...commits, ...known.map((id) => `^${id}`), ""].join("\n");
}

/** A value for GIT_ALTERNATE_OBJECT_DIRECTORIES. Quotes let a path hold the separator. */
export function alternates(...paths: string[]): string {
  return paths.map((path) => JSON.stringify(path)).join(":");
}

/** The command that packs what a selection reaches. In a partial clone, what was never fetched is left out. */
export function packCommand(partial: boolean): string[] {
  return ["pack-objects", "--revs", "--quiet", "--delta-base-offset", ...(partial ? ["--missing=allow-any"] : [])];
}

/** Writes a pack of reachable objects, and its index, to `<target>/pack`. Nothing is written among the sources. */
export async function writePack(
  { git, objectDirs, partial }: { git: Git; objectDirs: string[]; partial: boolean },
  selection: Selection,
  target: string,
): Promise<void> {
  mkdirSync(join(target, "pack"), { recursive: true });
  const variables = { GIT_OBJECT_DIRECTORY: target, GIT_ALTERNATE_OBJECT_DIRECTORIES: alternates(...objectDirs) };
  const args = [...packCommand(partial), "--non-empty", join(target, "pack/pack")];
  await git.with({ variables }).run(args, { input: revisions(selection) });
}
