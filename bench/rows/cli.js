const startUp = (flag, target) => ({
  job: `\`coop ${flag}\``,
  baseline: "`node -e 0`",
  target,
  runs: 41,
  prepare: (bench) => ({ ours: () => bench.coop(bench.dir, [flag]), baseline: bench.emptyNode }),
});

export default [startUp("--version", 1.5), startUp("--help")];
