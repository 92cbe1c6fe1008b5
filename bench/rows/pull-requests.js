import { appendFileSync } from "node:fs";
import { join } from "node:path";

/** A fork with 30 commits over `files` files, and a tenth as many files changed but not committed. */
async function forkWithWork(bench, repo, name, files) {
  bench.coop(repo, ["fork", name, "--", "true"]);
  const fork = bench.coop(repo, ["fork", "path", name]);
  bench.addCommits(fork, { commits: Math.min(30, files), files });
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
