import { writeFileSync } from "node:fs";
import { join } from "node:path";

const TURNS = 2000;

/** Stands in for Claude Code: it files transcript.jsonl as the session that it is told to start. */
const FILE_TRANSCRIPT = `
while [ "$1" != --session-id ]; do shift; done
mkdir -p ~/.claude/projects/app && mv transcript.jsonl ~/.claude/projects/app/"$2".jsonl
`;

function transcript(turns) {
  const rows = Array.from({ length: turns }, (_, n) => [
    { type: "user", content: `Improve part ${n}.` },
    { type: "assistant", content: [{ type: "tool_use", id: `t${n}`, name: "Bash", input: { command: "npm test" } }] },
    {
      type: "user",
      content: [{ type: "tool_result", tool_use_id: `t${n}`, content: "ok, all is well\n".repeat(100) }],
    },
    { type: "assistant", content: [{ type: "text", text: "What was done, and why. ".repeat(20) }] },
  ]).flat();
  const line = ({ type, content }, n) =>
    JSON.stringify({ type, uuid: `${n}`, parentUuid: `${n - 1}`, message: { content } });
  return `${rows.map(line).join("\n")}\n`;
}

/** A repository with a fork named `talk`. */
async function forked(bench) {
  const root = join(bench.dir, "app");
  bench.git(bench.dir, "init", "--quiet", root);
  writeFileSync(join(root, "agent.sh"), FILE_TRANSCRIPT);
  bench.git(root, "add", "--all");
  bench.git(root, "commit", "--quiet", "--message", "Start");
  await bench.coop(root, ["fork", "talk", "--", "true"]);
  return root;
}

export async function withConversation(bench) {
  const root = await forked(bench);
  writeFileSync(join(bench.dir, "app-forks", "talk", "transcript.jsonl"), transcript(TURNS * bench.scale));
  await bench.coop(root, ["fork", "talk", "claude", "-p", "Go"], { env: { COOP_CLAUDE_CMD: "sh agent.sh" } });
  return root;
}

export default [
  {
    job: "`coop fork N claude -p`, with `true` as the agent",
    baseline: "`coop fork N -- true`",
    target: 1.5,
    async prepare(bench) {
      const root = await forked(bench);
      const env = { COOP_CLAUDE_CMD: "true" };
      return {
        ours: () => bench.coop(root, ["fork", "talk", "claude", "-p", "Go"], { env }),
        baseline: () => bench.coop(root, ["fork", "talk", "--", "true"]),
      };
    },
  },
  {
    job: "`coop fork turns N`, 2,000 turns",
    baseline: "`node -e 0`",
    target: 5,
    async prepare(bench) {
      const root = await withConversation(bench);
      return { ours: () => bench.coop(root, ["fork", "turns", "talk"], { discard: true }), baseline: bench.emptyNode };
    },
  },
  {
    job: "`coop fork N --from M`, 2,000 turns",
    baseline: "the same with `--history none`",
    target: 2,
    async prepare(bench) {
      const root = await withConversation(bench);
      let forks = 0;
      const carry = (history) => () =>
        bench.coop(root, ["fork", `heir${forks++}`, "--from", "talk", "--history", history, "--", "true"]);
      return { ours: carry("full"), baseline: carry("none") };
    },
  },
];
