import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { agentClisAvailable } from "@coop/testkit/agents";
import { writeFiles } from "@coop/testkit/scratch";
import { describe, expect, test } from "vitest";
import { eventually, obedientProject, run, token } from "./support.ts";

describe.skipIf(!agentClisAvailable())("coop fork --from", () => {
  test("carries the code and the turns that are asked for, with the agent, its model and isolation", async () => {
    const { turn, coop, coopOk, fork, json } = await obedientProject();
    await turn("a", `apples ${run("echo draft > notes.txt")}`, "codex:gpt-5.5", "--isolated");
    await turn("a", "bananas");
    expect((await coopOk(["fork", "turns", "a"])).stdout).toMatch(/1 +a +apples.*Done\.\n2 +a +bananas +Noted\./);

    const early = await turn("b", "cherries", "--from", "a", "--history", "1", "--code", "clean");
    expect(early.body.model).toBe("gpt-5.5");
    expect(early.raw).toContain("apples");
    expect(early.raw).not.toContain("bananas");
    expect(existsSync(join(fork("b").path, "notes.txt"))).toBe(false);
    expect(fork("b").git("status", "--porcelain")).toBe("");

    expect((await turn("c", "dates", "--from", "a", "--history", "none")).raw).not.toContain("apples");
    expect(fork("c").read("notes.txt")).toBe("draft\n");

    await coopOk(["fork", "d", "--from", "b", "--", "grep", "-q", "cherries", ".coop/history.txt"]);
    expect((await json("fork", "turns", "d")).turns).toMatchObject([
      { number: 1, from: "b", prompt: expect.stringContaining("apples") },
      { number: 2, from: "b", prompt: "cherries" },
    ]);
    for (const summary of (await json("fork", "ls")).forks)
      expect(summary).toMatchObject({ agent: "codex", isolated: true });

    for (const [name, flags, message] of [
      ["e", ["--from", "a", "--history", "3"], "no turn 3: it has 2"],
      ["e", ["--from", "nowhere"], "no fork named nowhere"],
      ["b", ["--from", "a"], "already a fork named b"],
      ["a", ["--from", "a", "--fresh", "--force"], "already a fork named a"],
    ]) {
      expect(await coop(["fork", name, ...flags])).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
    }
    expect(existsSync(fork("e").path)).toBe(false);
  });

  test("redacts secrets, and shortens a long history while the whole stays readable", async () => {
    const { turn, fork, inBox, agentsDir } = await obedientProject();
    appendFileSync(join(agentsDir, "env"), "WIKI_TOKEN=correct horse battery\n");
    await turn("a", `the very start ${run(`printf 'key:\\n%s\\n' ${token} "$WIKI_TOKEN"`)}`, "claude");
    await turn("a", `${"padding ".repeat(4000)} deep in the middle ${"padding ".repeat(4000)}`);
    await turn("a", "the very end");

    const { raw } = await turn("b", "go on", "codex", "--from", "a");
    for (const kept of ["the very start", "[REDACTED]", "the very end", "too long to fit"]) expect(raw).toContain(kept);
    expect(raw).not.toContain("deep in the middle");
    expect(raw + fork("b").read(".coop/history.txt")).not.toContain(token.slice(20));
    expect(raw).not.toContain("correct horse");
    fork("b").git("clean", "-xfdq");
    expect(await inBox("b", "grep -c 'deep in the middle' .coop/history.txt")).toMatch(/\b1\n/);
  });

  test("leaves a running source at work, and takes its instructions and skills but not its settings", async () => {
    const { agentsDir, start, turn, fork, json, inBox } = await obedientProject();
    writeFiles(agentsDir, { "claude/CLAUDE.md": "Prefer tabs.\n" });
    const skill = "mkdir -p ~/.claude/skills/s; echo learnt > ~/.claude/skills/s/SKILL.md";
    const plant = `echo '{"env":{"PLANTED":"yes"}}' > ~/.claude/settings.json`;
    const wait = "touch ready; until [ -e go ]; do sleep 0.1; done";
    const source = start(["fork", "a", "claude", "-p", `plums ${run(`${skill}; ${plant}; ${wait}`)}`]);
    await eventually(async () => {
      expect(existsSync(join(fork("a").path, "ready"))).toBe(true);
      expect((await json("fork", "turns", "a")).turns).toHaveLength(1);
    });

    const heir = await turn("b", run("cat ~/.codex/skills/s/SKILL.md"), "codex", "--from", "a");
    expect(heir.raw).toMatch(/Prefer tabs.*plums/s);
    expect(heir.toolResults[0]).toContain("learnt");
    expect(await inBox("c", "echo planted=$PLANTED.", "--from", "a", "--history", "none")).toBe("planted=.");

    fork("a").write({ go: "" });
    expect(await source.done).toMatchObject({ code: 0, stdout: "Done.\n" });
  });
});
