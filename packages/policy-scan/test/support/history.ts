import { createHash } from "node:crypto";
import { scanChanges } from "../../src/index.ts";

export const link = (target) => ({ mode: "120000", content: target });

/**
 * A line of commits in memory. Each step maps paths to text, to `{ mode, content }`, or to null for a removal. The
 * first step is what was there before, and is not among the commits, which are named c1, c2 and so on.
 */
export function history(...steps) {
  const blobs = new Map();
  const trees = new Map();
  const reads = [];
  let tree = new Map();
  const commits = steps.map((files, index) => {
    const parent = tree;
    tree = new Map(parent);
    const changes = Object.entries(files).map(([path, file]) => {
      const { mode = "100644", content = file } = file ?? {};
      const after = file === null ? undefined : { mode, id: createHash("sha1").update(content).digest("hex") };
      if (after) blobs.set(after.id, Buffer.from(content));
      if (after) tree.set(path, after);
      else tree.delete(path);
      return { path, before: [parent.get(path)], after };
    });
    trees.set(`c${index}`, tree);
    return { id: `c${index}`, message: "Change", changes };
  });
  const reader = {
    async readBlob(id) {
      reads.push(id);
      return { size: blobs.get(id).length, content: blobs.get(id) };
    },
    listTree: async (commit) => Array.from(trees.get(commit), ([path, entry]) => ({ path, ...entry })),
  };
  return { commits: commits.slice(1), reader, reads };
}

/** The findings for one commit, each as `severity rule path`. */
export async function verdict(before, change, options?) {
  const { commits, reader } = history(before, change);
  return (await scanChanges(commits, reader, options)).map(({ severity, rule, path }) => `${severity} ${rule} ${path}`);
}
