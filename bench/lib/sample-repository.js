import { appendFileSync, cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { cacheDir } from "../../scripts/lib/paths.js";
import { run } from "../../scripts/lib/run.js";

/** Unpacked, these are 8,789 files and 52 MB. */
const PACKAGES = { typescript: "5.9.3", lodash: "4.17.21", rxjs: "7.8.2", "date-fns": "4.1.0" };

/** The path of a bare repository that holds the packages `scale` times over, in one commit. It is made once. */
export async function sampleRepository(scale, git) {
  const path = join(cacheDir, `bench-x${scale}.git`);
  if (existsSync(path)) return path;

  console.error(`Making the sample repository in ${path}…`);
  mkdirSync(cacheDir, { recursive: true });
  const work = mkdtempSync(`${path}-`);
  try {
    const tree = join(work, "tree");
    await Promise.all(Object.keys(PACKAGES).map((name) => unpack(name, work, join(tree, name))));
    for (let copy = 2; copy <= scale; copy++) {
      for (const name of Object.keys(PACKAGES)) distinctCopy(join(tree, name), join(tree, `copy-${copy}`, name), copy);
    }
    git(tree, "init");
    git(tree, "add", "--all", "--force");
    git(tree, "-c", "gc.auto=0", "commit", "--quiet", "--message", "Add the packages");
    git(work, "clone", "--bare", "--no-local", tree, "bare");
    if (!existsSync(path)) renameSync(join(work, "bare"), path);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
  return path;
}

async function unpack(name, work, dir) {
  const tarball = await run("npm", ["pack", "--silent", `${name}@${PACKAGES[name]}`], { cwd: work });
  mkdirSync(dir, { recursive: true });
  await run("tar", ["-xzf", join(work, tarball.trim()), "--strip-components=1"], { cwd: dir });
}

/** Git stores equal files once, so plain copies would make a larger repository no larger. */
function distinctCopy(from, to, copy) {
  cpSync(from, to, { recursive: true });
  for (const entry of readdirSync(to, { recursive: true, withFileTypes: true })) {
    if (entry.isFile()) appendFileSync(join(entry.parentPath, entry.name), "\n".repeat(copy));
  }
}
