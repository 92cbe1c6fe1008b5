import { appendFileSync, chmodSync } from "node:fs";
import { join } from "node:path";
import { forkOf, usualWork, write } from "../lib/inputs.js";

/** GitHub's own time is left out: this finds no pull request, and opens one at once. */
const INSTANT_GH = `#!/bin/sh
[ "$2" = create ] && echo https://github.com/acme/app/pull/1 || echo []
`;

/** A fork with 30 commits over `files` files, and a tenth as many files changed but not committed. */
async function forkWithWork(bench, repo, name, files) {
  const fork = forkOf(bench, repo, name, { commits: Math.min(30, files), files });
  const edited = bench
    .git(fork, "ls-files", "*.ts")
    .split("\n")
    .slice(0, files / 10);
  for (const path of edited) appendFileSync(join(fork, path), "// uncommitted\n");
  await bench.settle(fork);
  return fork;
}

export default [
  {
    job: "`coop fork pr N`, with its scan, to a remote on this machine",
    baseline: "`git push` plus `node -e 0`",
    runs: 3,
    async prepare(bench) {
      const repo = await bench.repository();
      const [origin, plain] = ["origin", "plain"].map((name) => join(bench.dir, `${name}.git`));
      for (const remote of [origin, plain]) bench.git(bench.dir, "clone", "--quiet", "--bare", repo, remote);
      bench.git(repo, "remote", "set-url", "origin", origin);
      write(bench.dir, [["bin/gh", INSTANT_GH]]);
      chmodSync(join(bench.dir, "bin/gh"), 0o755);
      const env = { PATH: `${join(bench.dir, "bin")}:${bench.env.PATH}` };
      let fork;
      return {
        beforeEach(run) {
          fork = forkOf(bench, repo, `work-${run}`, usualWork(bench));
          return bench.settle(fork);
        },
        ours: (run) => bench.coop(repo, ["fork", "pr", `work-${run}`], { env }),
        baseline() {
          bench.git(fork, "push", "--quiet", plain, "HEAD");
          bench.emptyNode();
        },
      };
    },
  },
  {
    job: "`coop fork diff N`, every file changed and none committed",
    baseline: "`git diff --stat --patch` plus `node -e 0`",
    runs: 1,
    async prepare(bench) {
      const repo = await bench.repository();
      const fork = forkOf(bench, repo, "work");
      for (const path of bench.git(fork, "ls-files").split("\n")) appendFileSync(join(fork, path), "\n// edited\n");
      return {
        ours: () => bench.coop(repo, ["fork", "diff", "work"], { discard: true }),
        baseline() {
          bench.run(fork, ["git", "diff", "--stat", "--patch"], { discard: true });
          bench.emptyNode();
        },
      };
    },
  },
  {
    job: "`coop fork diff N`, 330 files",
    baseline: "`git status` and `git diff`, plus `node -e 0`",
    async prepare(bench) {
      const repo = await bench.repository();
      const fork = await forkWithWork(bench, repo, "work", 300 * bench.scale);
      return {
        ours: () => bench.coop(repo, ["fork", "diff", "work"], { discard: true }),
        baseline() {
          bench.git(fork, "status", "--short");
          bench.run(fork, ["git", "diff", "--stat", "--patch", "origin/main"], { discard: true });
          bench.emptyNode();
        },
      };
    },
  },
  {
    job: "`coop fork diff N --stat`, 1,100 files",
    baseline: "the same for 11 files",
    target: 3,
    async prepare(bench) {
      const repo = await bench.repository();
      await forkWithWork(bench, repo, "large", 1000);
      await forkWithWork(bench, repo, "small", 10);
      const list = (name) => () => bench.coop(repo, ["fork", "diff", name, "--stat"], { discard: true });
      return { ours: list("large"), baseline: list("small") };
    },
  },
];
