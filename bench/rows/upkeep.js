import { rmSync } from "node:fs";
import { join } from "node:path";
import { forkOf, repositoryOf, times, usualWork, write } from "../lib/inputs.js";

const MANY_FORKS = 50;
const MERGED_FORKS = 5;

function commitFile(bench, checkout, name) {
  write(checkout, [[name, `${name}\n`]]);
  bench.git(checkout, "add", name);
  bench.git(checkout, "commit", "--quiet", "--message", `Add ${name}`);
}

function smallForks(bench, root, count, prefix = "work") {
  return times(count, (n) => {
    const fork = forkOf(bench, root, `${prefix}-${n}`);
    commitFile(bench, fork, `${prefix}-${n}.txt`);
    return fork;
  });
}

/** A command that does little more than start. */
const quick = (command, { job = `\`coop ${command}\``, target = 3, beforeEach } = {}) => ({
  job,
  baseline: "`node -e 0`",
  target,
  prepare(bench) {
    const root = repositoryOf(bench);
    forkOf(bench, root, "work");
    return {
      beforeEach: () => beforeEach?.(root),
      ours: () => bench.coop(root, command.split(" ")),
      baseline: bench.emptyNode,
    };
  },
});

export default [
  quick("__complete -- fork rm w", { job: "Completing a fork's name" }),
  quick("net"),
  quick("usage"),
  quick("init", { target: 4, beforeEach: (root) => rmSync(join(root, ".agent"), { recursive: true, force: true }) }),
  {
    job: "`coop doctor`",
    baseline: "`coop run -- true`",
    runs: 3,
    prepare(bench) {
      const root = repositoryOf(bench);
      return { ours: () => bench.coop(root, ["doctor"]), baseline: () => bench.coop(root, ["run", "--", "true"]) };
    },
  },
  {
    job: `\`coop fork ls\`, ${MANY_FORKS} forks of a small repository`,
    baseline: "`git status` in each, in turn, plus `node -e 0`",
    async prepare(bench) {
      const root = repositoryOf(bench);
      const forks = smallForks(bench, root, MANY_FORKS);
      await bench.settle(...forks);
      return {
        ours: () => bench.coop(root, ["fork", "ls"]),
        baseline() {
          for (const fork of forks) bench.git(fork, "status");
          bench.emptyNode();
        },
      };
    },
  },
  {
    job: `\`coop fork merge --all --yes\`, ${MERGED_FORKS} forks of a small repository`,
    baseline: "`coop fork merge N --yes` for each",
    target: 1,
    runs: 1,
    prepare(bench) {
      const root = repositoryOf(bench);
      const count = MERGED_FORKS * bench.scale;
      let round = 0;
      return {
        beforeSide: () => smallForks(bench, root, count, `round-${++round}`),
        ours: () => bench.coop(root, ["fork", "merge", "--all", "--yes"]),
        baseline: () => times(count, (n) => bench.coop(root, ["fork", "merge", `round-${round}-${n}`, "--yes"])),
      };
    },
  },
  {
    job: "`coop fork rm N --yes --force`",
    baseline: "`git status` and `rm -rf` of a clone",
    target: 1,
    runs: 3,
    async prepare(bench) {
      const root = await bench.repository();
      const clone = join(bench.dir, "clone");
      return {
        beforeEach() {
          bench.git(bench.dir, "clone", "--quiet", root, clone);
          bench.addCommits(clone, usualWork(bench));
          return bench.settle(clone, forkOf(bench, root, "work", usualWork(bench)));
        },
        ours: () => bench.coop(root, ["fork", "rm", "work", "--yes", "--force"]),
        baseline() {
          bench.git(clone, "status");
          bench.run(bench.dir, ["rm", "-rf", clone]);
        },
      };
    },
  },
  {
    job: "`coop fork undo`, of a fork that was kept",
    baseline: "`git reset --keep` plus `node -e 0`",
    runs: 3,
    async prepare(bench) {
      const root = await bench.repository();
      const start = bench.git(root, "rev-parse", "HEAD");
      forkOf(bench, root, "work", usualWork(bench));
      return {
        beforeSide() {
          bench.coop(root, ["fork", "merge", "work", "--yes", "--keep"]);
          return bench.settle(root);
        },
        ours: () => bench.coop(root, ["fork", "undo"]),
        baseline() {
          bench.git(root, "reset", "--quiet", "--keep", start);
          bench.emptyNode();
        },
      };
    },
  },
];
