import { type Hunk, readHunks } from "@coop/gitops";
import { hiddenPathsFor } from "../box/hidden/rules.ts";
import type { Project } from "../config/index.ts";
import { CoopError } from "../core/error.ts";
import { openClone, openParent } from "../fork/inspect.ts";
import { openFork } from "../fork/record.ts";
import { type DiffFile, type DiffSides, forDiffs } from "./diff.ts";

/**
 * The hunks of some of a diff's files, in the order of `files`. A hidden, binary or huge file has none. The lines are
 * an agent's text: escape them to show them.
 */
export async function readDiffHunks(
  project: Project,
  name: string,
  sides: DiffSides,
  files: readonly Pick<DiffFile, "path" | "oldPath">[],
): Promise<Hunk[][]> {
  requireSides(sides);
  const hidden = hiddenPathsFor(project);
  const visible = files.filter(({ path, oldPath = path }) => !hidden.isHidden(path) && !hidden.isHidden(oldPath));
  if (visible.length === 0) return files.map(() => []);
  using clone = openClone(await openParent(project), openFork(project, name));
  const hunks = await readHunks(forDiffs(clone.vault.git), sides, visible);
  return files.map(({ path }) => hunks.get(path) ?? []);
}

export function requireSides({ from, to }: DiffSides): void {
  if ([from, to].every((id) => /^[0-9a-f]{40,64}$/.test(id))) return;
  throw new CoopError("bad-diff", "These are not the sides of a diff.", { hint: "Load the diff again.", usage: true });
}
