import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

function write(root, files) {
  for (const [path, text] of files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

function repositoryOf(bench, files) {
  const root = join(bench.dir, "app");
  write(root, [[".gitignore", ".agent/tasks\n"], ...files]);
  bench.git(root, "init", "--quiet");
  bench.git(root, "add", "--all");
  bench.git(root, "commit", "--quiet", "--message", "Start");
  return root;
}

const taskId = (n) => `2026-01-01-task-${String(n).padStart(6, "0")}`;

function task(n) {
  const dependsOn = n % 4 === 3 ? taskId(n - 1) : "";
  const text = `---\ntitle: Improve part ${n}\npaths: [src/part-${n}/index.ts, docs]\ndepends_on: [${dependsOn}]\n---\n`;
  return [`.agent/tasks/00_todo/${taskId(n)}/task.md`, `${text}\n${"What is to be done, and why. ".repeat(10)}\n`];
}

const LOOP_TASKS = 20;

export default [
  {
    job: "`coop tasks ls`, 5,000 tasks",
    baseline: "`node -e 0`",
    target: 8,
    prepare(bench) {
      const root = repositoryOf(bench, times(5000 * bench.scale, task));
      return { ours: () => bench.coop(root, ["tasks", "ls"], { discard: true }), baseline: bench.emptyNode };
    },
  },
  {
    job: "`coop context --changed`, 200 routes, 2,000 changed paths",
    baseline: "`node -e 0`",
    target: 5,
    async prepare(bench) {
      const routes = 200 * bench.scale;
      const route = (n) => `    - paths: [area${n}/**, "**/*.ext${n}"]\n      include: [kb/${n}.md]\n`;
      // Half of the routes match nothing, and so are tried against every path.
      const sources = (text) => times(2000 * bench.scale, (n) => [`area${(n * 2) % routes}/src/file${n}.ts`, text]);
      const root = repositoryOf(bench, [
        [".agent/project.yaml", `context:\n  routes:\n${times(routes, route).join("")}`],
        ["AGENTS.md", "Rules.\n"],
        ...times(routes, (n) => [`kb/${n}.md`, "Notes.\n".repeat(100)]),
        ...sources("before\n"),
      ]);
      write(root, sources("afterwards\n"));
      await bench.settle(root);
      return { ours: () => bench.coop(root, ["context", "--changed"]), baseline: bench.emptyNode };
    },
  },
  {
    job: `\`coop fork N --loop\`, ${LOOP_TASKS} tasks of one empty commit`,
    baseline: "`node -e 0`, once for each task",
    target: 10,
    runs: 5,
    async prepare(bench) {
      const root = await bench.repository();
      const command = 'git commit --quiet --allow-empty --message Work --trailer "Coop-Task: $COOP_TASK_ID"';
      write(root, [[".agent/loop.yaml", JSON.stringify({ work: { command } })]]);
      bench.coop(root, ["fork", "loop", "--", "true"]);
      let added = 0;
      return {
        beforeEach: () =>
          write(
            root,
            times(LOOP_TASKS, () => task(added++)),
          ),
        ours: () => bench.coop(root, ["fork", "loop", "--loop"]),
        baseline: () => times(LOOP_TASKS, bench.emptyNode),
      };
    },
  },
];
