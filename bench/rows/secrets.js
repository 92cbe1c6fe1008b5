import { hasProgram } from "../../scripts/lib/run.js";

const PEERS = ["gitleaks", "betterleaks"];

/** 1,200 commits, each of which edits five files. */
async function repositoryWithHistory(bench) {
  const repo = await bench.repository();
  bench.addCommits(repo, { commits: 1200 * bench.scale, files: 6000 * bench.scale });
  bench.git(repo, "gc", "--quiet");
  return repo;
}

const tree = (baseline, program, args, limits) => ({
  job: "`coop check-secrets`, whole tree",
  baseline,
  ...limits,
  async prepare(bench) {
    if (!hasProgram(program)) return { skip: `${program} is not on PATH` };
    const repo = await bench.repository();
    return {
      ours: () => bench.coop(repo, ["check-secrets"]),
      baseline: () => bench.run(repo, [program, ...args], { codes: [0, 1], discard: true }),
    };
  },
});

const history = (baseline, program, args, limits) => ({
  job: "`coop check-secrets --history`, 1,200 commits",
  baseline,
  runs: 3,
  ...limits,
  async prepare(bench) {
    if (!hasProgram(program)) return { skip: `${program} is not on PATH` };
    const repo = await repositoryWithHistory(bench);
    return {
      ours: () => bench.coop(repo, ["check-secrets", "--history", "HEAD"]),
      baseline: () => bench.run(repo, [program, ...args], { codes: [0, 1], discard: true }),
    };
  },
});

export default [
  tree("`rg -uu -g '!.git' -c AKIA`", "rg", ["-uu", "-g", "!.git", "-c", "AKIA"], { target: 10, maxMegabytes: 150 }),
  history("`git log -p`", "git", ["log", "-p"], { target: 0.8 }),
  ...PEERS.filter((peer) => hasProgram(peer)).flatMap((peer) => [
    tree(`\`${peer} dir\``, peer, ["dir", "--no-banner", "."], { target: 0.2, runs: 3 }),
    history(`\`${peer} git\``, peer, ["git", "--no-banner", "."]),
  ]),
];
