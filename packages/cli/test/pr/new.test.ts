import { chmodSync, existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { agentClisAvailable, agentProject, commitFile } from "@coop/testkit/agents";
import { describe, expect, test } from "vitest";
import { forkProject } from "../fork/support.ts";

test("names a fork from the task's first five words, and keeps names unique", async () => {
  const { coop, coopOk, list } = forkProject();
  const task = "Add changelog entry: retry fix, and more";
  await Promise.all([task, task, "Исправить вход", "Review"].map((text) => coopOk(["new", text, "--", "true"])));
  expect((await list()).map(({ branch }) => branch)).toEqual([
    "coop/add-changelog-entry-retry-fix",
    "coop/add-changelog-entry-retry-fix-2",
    "coop/review-2",
    "coop/исправить-вход",
  ]);
  expect((await coop(["new", task, "--name", "review-2", "--", "true"])).stderr).toContain("already a fork named");
});

test("a failure leaves no fork", async () => {
  const { coop, leftovers } = forkProject({ ".agent/project.yaml": "box:\n  setup: 'false'\n" });
  for (const args of [[" "], ["Fix it", "nobody"], ["Fix", "the", "test"], ["Fix it", "--nmae", "x"]]) {
    expect((await coop(["new", ...args])).code).toBe(2);
  }
  expect((await coop(["new", "Fix it", "--", "true"])).stderr).toContain("box.setup exited with 1");
  expect(leftovers()).toEqual([]);

  const plain = forkProject();
  expect((await plain.coop(["new", "Fix it", "--", "no-such-program"])).code).toBe(127);
  expect(await plain.list()).toEqual([]);
});

describe("the post-checkout hook", () => {
  test("runs in the box, and the task starts even if it fails", async () => {
    const { repo, dir, coopOk, fork } = forkProject();
    const head = repo.git("rev-parse", "HEAD");
    repo.write({ "../hook": `echo "box=$COOP_BOX $*"; touch ${dir}/ran; echo node: not found >&2; exit 127\n` });
    chmodSync(join(dir, "hook"), 0o755);
    symlinkSync(join(dir, "hook"), join(repo.path, ".git/hooks/post-checkout"));
    const { stderr } = await coopOk(["new", "Task", "--", "touch", "started"]);
    expect(stderr).toContain(`box=1 ${"0".repeat(40)} ${head} 1`);
    expect(stderr).toMatch(/node: not found.*hook exited with 127/s);
    expect(fork("task").git("status", "--porcelain")).toBe("?? started");
    expect(existsSync(join(dir, "ran"))).toBe(false);
  });

  test("finds its helpers when its folder is an ignored one in the tree, as husky's is", async () => {
    const { repo, coopOk, fork } = forkProject({ ".husky/post-checkout": "echo ready > made\n" });
    repo.write({ ".husky/_/.gitignore": "*", ".husky/_/post-checkout": 'sh "$(dirname "$0")/../post-checkout"\n' });
    chmodSync(join(repo.path, ".husky/_/post-checkout"), 0o755);
    repo.git("config", "core.hooksPath", ".husky/_");
    await coopOk(["new", "Task", "--", "true"]);
    expect(fork("task").git("status", "--porcelain")).toBe("?? made");
  });
});

describe.skipIf(!agentClisAvailable())("with an agent", () => {
  test("starts it on the task, and later gives its session the notes as one message", async () => {
    const { coopOk, model } = await agentProject(commitFile("a.txt"));
    await coopOk(["new", "-", "claude"], { input: "Add a file\n" });
    expect(model.requests[0].prompt).toContain("Add a file");

    await coopOk(["fork", "note", "add-a-file", "README.md:1", "Say more"]);
    model.script = [{ text: "Will do." }];
    expect((await coopOk(["fork", "note", "add-a-file", "a.txt:1", "Why?", "--send"])).stdout).toContain("Will do.");
    const { prompt, raw } = model.requests.at(-1);
    expect(prompt).toContain("README.md:1\n> hello\nSay more\n\na.txt:1\n> a.txt\nWhy?");
    expect(raw).toContain("Add a file");
    expect((await coopOk(["fork", "note", "add-a-file"])).stderr).toContain("has no notes");
  });

  test("one that cannot sign in leaves no fork", async () => {
    const { coop, fork } = await agentProject([{ refuseKey: true }]);
    expect((await coop(["new", "Task", "claude"])).code).toBe(1);
    expect(existsSync(fork("task").path)).toBe(false);
  });
});
