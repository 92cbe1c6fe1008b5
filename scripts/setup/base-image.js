import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { baseImageArchive } from "../../tools/testkit/src/docker-files.js";
import { run } from "../lib/run.js";

const PACKAGES = "ca-certificates,curl,git,libstdc++6,procps";
const UNNEEDED = ["var/cache/apt/*", "var/lib/apt/lists/*", "usr/share/doc/*", "usr/share/locale/*", "usr/share/man/*"];

// Tests pull nothing, so their image is made here: Debian, with the Node.js and npm that run this script.
export default {
  forTests: true,
  title: "Making the image that tests run on Docker (a minute or two, once)",
  programs: { debootstrap: "debootstrap" },
  isDone: () => existsSync(baseImageArchive) || process.platform !== "linux" || process.getuid() !== 0,
  async run() {
    mkdirSync(dirname(baseImageArchive), { recursive: true });
    const work = mkdtempSync(`${baseImageArchive}-`);
    const root = join(work, "root");
    try {
      await run("debootstrap", ["--variant=minbase", `--include=${PACKAGES}`, "bookworm", root]);
      addNode(root);
      const archive = join(work, "image.tar");
      await run("tar", ["-C", root, ...UNNEEDED.map((pattern) => `--exclude=./${pattern}`), "-cf", archive, "."]);
      renameSync(archive, baseImageArchive);
    } finally {
      await run("rm", ["-rf", "--one-file-system", work]);
    }
  },
};

function addNode(root) {
  const node = realpathSync(process.execPath);
  cpSync(node, join(root, "usr/local/bin/node"));
  const npm = join(node, "../../lib/node_modules/npm");
  if (!existsSync(npm)) return;
  cpSync(npm, join(root, "usr/local/lib/node_modules/npm"), { recursive: true, verbatimSymlinks: true });
  rmSync(join(root, "usr/local/lib/node_modules/npm/npmrc"), { force: true });
  for (const name of ["npm", "npx"])
    symlinkSync(`../lib/node_modules/npm/bin/${name}-cli.js`, join(root, "usr/local/bin", name));
}
