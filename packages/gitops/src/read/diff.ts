import type { Git } from "../run/git.ts";

export interface ChangedFile {
  path: string;
  status: "added" | "modified" | "deleted" | "renamed";
  /** The path before a rename. */
  oldPath?: string;
  /** The mode before and after, if it has changed. */
  modes?: [string, string];
  insertions: number;
  deletions: number;
  binary: boolean;
}

const STATUS: Record<string, ChangedFile["status"]> = { A: "added", D: "deleted", R: "renamed" };

/** The files that differ between two commits, with their counts of lines. */
export async function changedFiles(git: Git, from: string, to: string): Promise<ChangedFile[]> {
  if (from === to) return [];
  const args = ["diff-tree", "-r", "-z", "--raw", "--numstat", "--find-renames", "--ignore-submodules=none", from, to];
  const fields = (await git.fields(args)).reverse();
  const next = () => fields.pop() ?? "";
  const entries: Pick<ChangedFile, "path" | "status" | "oldPath" | "modes">[] = [];
  while (fields.at(-1)?.startsWith(":")) {
    const [before = "", after = "", , , letter = ""] = next().slice(1).split(" ");
    const status = STATUS[letter[0] ?? ""] ?? "modified";
    const modes = before !== after &&
      status !== "added" &&
      status !== "deleted" && { modes: [before, after] as [string, string] };
    entries.push({ ...(status === "renamed" && { oldPath: next() }), path: next(), status, ...modes });
  }
  return entries.map((entry) => {
    const [added, removed] = next().split("\t");
    if (entry.oldPath) fields.splice(-2);
    return { ...entry, insertions: Number(added) || 0, deletions: Number(removed) || 0, binary: added === "-" };
  });
}
