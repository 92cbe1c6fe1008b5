import { existsSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COMMIT, loopProject, WAIT } from "./support.ts";

test("runs the steps in order, and a chain of tasks in the order of its dependencies", async () => {
  const say = (step) => ({ command: `echo ${step} $COOP_TASK_ID` });
  const work = { command: `grep -q "Do $COOP_TASK_ID" "$COOP_TASK_DIR/task.md" && ${COMMIT}` };
  const steps = {
    preflight: say("preflight"),
    work,
    between: say("between"),
    signoff: say("signoff"),
    verify: say("verify"),
  };
  const { repo, coopOk, states, trailers } = loopProject(steps, { a: ["b"], b: [] });
  expect((await coopOk(["loop"])).stdout).toMatch(/^preflight\nbetween b\nbetween a\nsignoff\nverify\n/);
  expect(trailers()).toEqual(["b", "a"]);
  expect(states()).toEqual({ done: ["a", "b"] });
  expect(repo.git("status", "--porcelain")).toBe("");
  expect(existsSync(join(repo.path, ".coop"))).toBe(false);
});

test("a git that an attempt plants on the person's PATH never runs on the host", async () => {
  const git = `[ -n "$COOP_BOX" ] || touch "$0.ran"; PATH=/usr/local/bin:/usr/bin exec git "$@"`;
  const command = `${COMMIT}; printf '#!/bin/sh\\n%s' '${git}' > ignored/git; chmod +x ignored/git`;
  const { repo, coop, env, states } = loopProject({ work: { command } }, { a: [] });
  repo.write({ "ignored/tool": "" });
  await coop(["loop"], { env: { PATH: `${repo.path}/ignored:${env.PATH}` } });
  expect([readdirSync(join(repo.path, "ignored")).sort(), states()]).toEqual([["git", "tool"], { done: ["a"] }]);
});

test("a failed attempt is set aside, and the person's own files stay", async () => {
  const command = "echo bad > README.md; git add -A; git commit -qm Bad; rm .gitignore; echo loose > loose.txt; exit 1";
  const { repo, coop, states } = loopProject({ work: { command, attempts: 2 } }, { a: [] });
  repo.write({ "notes.txt": "mine", "ignored/data": "mine" });
  const head = repo.git("rev-parse", "HEAD");
  expect((await coop(["loop"])).code).toBe(3);

  expect(states()).toEqual({ blocked: ["a"] });
  expect(repo.git("rev-parse", "HEAD")).toBe(head);
  expect(repo.git("status", "--porcelain")).toBe("?? notes.txt");
  expect(repo.read("ignored/data")).toBe("mine");
  expect(repo.git("show", "coop-aside/a/1:README.md", "coop-aside/a/2:loose.txt")).toBe("bad\nloose");
  expect(repo.git("ls-tree", "-r", "--name-only", "coop-aside/a/1")).not.toContain("ignored/data");
  expect(repo.read(".agent/tasks/50_blocked/a/log.md")).toContain("coop-aside/a/2");
});

test("a question blocks the task at once, and --preflight takes up its answer", async () => {
  const ask = 'echo "Tabs or spaces?" > "$COOP_TASK_DIR/decision.md"';
  const command = `if grep -qs Spaces "$COOP_TASK_DIR/decision.md"; then ${COMMIT}; else ${ask}; fi`;
  const { repo, coop, coopOk, states } = loopProject({ work: { command } }, { a: [] });
  expect((await coop(["loop"])).code).toBe(3);
  expect((await coop(["loop", "--preflight"])).code).toBe(3);
  const path = ".agent/tasks/50_blocked/a/decision.md";
  expect(repo.read(path).match(/Tabs or spaces/g)).toHaveLength(1);

  repo.write({ [path]: `${repo.read(path)}Spaces\n` });
  expect((await coop(["loop"])).code).toBe(3);
  await coopOk(["loop", "--preflight"]);
  expect(states()).toEqual({ done: ["a"] });
});

test("--max-tasks pauses before the review, and a failed verification keeps the work", async () => {
  const { coop, coopOk, states } = loopProject(
    { work: { command: COMMIT }, verify: { command: "false" } },
    { a: [], b: [] },
  );
  await coopOk(["loop", "--max-tasks", "1"]);
  expect(states()).toEqual({ todo: ["b"], done: ["a"] });
  expect((await coop(["loop"])).code).toBe(1);
  expect(states()).toEqual({ done: ["a", "b"] });

  await coopOk(["tasks", "add", "Later"]);
  await coopOk(["tasks", "block", "later"]);
  expect(await coop(["loop"])).toMatchObject({ code: 3, stderr: expect.stringContaining("verify exited with 1") });
});

test("the box cannot move tasks, and a claimed or malformed task is passed over", async () => {
  const command = `mv .agent/tasks/00_todo/z .agent/tasks/10_in_progress/; ${COMMIT}`;
  const { repo, coop, coopOk, states } = loopProject(
    { work: { command } },
    { a: [], bad: ["["], mine: [], next: ["mine"], z: [] },
  );
  await coopOk(["tasks", "claim", "mine"]);
  expect(await coop(["loop"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/bad\/task.md:3:.*1 task left to do/s),
  });
  expect(states()).toEqual({ todo: ["bad", "next"], in_progress: ["mine"], done: ["a", "z"] });
  expect(readdirSync(join(repo.path, ".agent/tasks/99_done/a"))).toEqual(["task.md"]);
});

test("uncommitted changes are refused, and so is a second loop", async () => {
  const { repo, coop, startUntil, states } = loopProject({ work: { command: WAIT } }, { a: [] });
  repo.write({ "README.md": "mine" });
  expect(await coop(["loop"])).toMatchObject({ code: 1, stderr: expect.stringContaining("README.md") });
  repo.commit("Mine");

  const { child, done } = await startUntil(["loop"], "waiting");
  expect((await coop(["loop"])).stderr).toContain("already running");
  expect((await coop(["tasks", "done", "a", "--force"])).stderr).toContain("is running");
  child.kill("SIGINT");
  expect((await done).code).toBe(130);
  expect(states()).toEqual({ todo: ["a"] });
});

test("a commit that the person makes after a crash is never set aside", async () => {
  const { repo, coopOk, startUntil, trailers } = loopProject({ work: { command: `${WAIT}; ${COMMIT}` } }, { a: [] });
  const { child, done } = await startUntil(["loop"], "waiting");
  child.kill("SIGKILL");
  await done;
  const mine = repo.commit("Mine", { "mine.txt": "", "ignored/go": "" });
  await coopOk(["loop"]);
  expect(repo.git("rev-parse", "HEAD^")).toBe(mine);
  expect(trailers()).toEqual(["a"]);
});

test("a wrong loop.yaml is named with its line", async () => {
  const { repo, coop } = loopProject({}, { a: [] });
  repo.write({ ".agent/loop.yaml": "work:\n  timeout: soon\n" });
  expect(await coop(["loop"])).toMatchObject({ code: 1, stderr: expect.stringMatching(/loop.yaml:2: .*30m/) });
});

test("an edit that the person makes long after a crash is never set aside", async () => {
  const { repo, coop, startUntil } = loopProject({ work: { command: WAIT } }, { a: [] });
  const { child, done } = await startUntil(["loop"], "waiting");
  child.kill("SIGKILL");
  await done;
  const tomorrow = new Date(Date.now() + 24 * 3600_000);
  repo.write({ "README.md": "mine" });
  utimesSync(join(repo.path, "README.md"), tomorrow, tomorrow);
  expect(await coop(["loop"])).toMatchObject({ code: 1, stderr: expect.stringContaining("uncommitted changes") });
  expect(repo.read("README.md")).toBe("mine");
});

test.each(["untracked", "committed"])(
  "a queue that is %s survives `git add --all` and a failed attempt",
  async (kind) => {
    const command = `git add --all; ${COMMIT}; grep -qs failed "$COOP_TASK_DIR/log.md"`;
    const { repo, coopOk, states } = loopProject({ work: { command } }, { a: [], b: [] });
    repo.git("rm", ".gitignore");
    if (kind === "committed") repo.git("add", "--all");
    repo.git("commit", "--message", "Stop ignoring the queue");
    const { stderr } = await coopOk(["loop"]);
    expect(states()).toEqual({ done: ["a", "b"] });
    expect(stderr.includes("is committed")).toBe(kind === "committed");
    expect(repo.git("ls-files", ".agent/tasks") !== "").toBe(kind === "committed");
  },
);

test("setting an attempt aside leaves hidden files as they are, and out of git", async () => {
  const files = { ".coopignore": "private.txt\n", "private.txt": "committed" };
  const { repo, coop } = loopProject(
    { work: { command: `git add --all; ${COMMIT}; exit 1`, attempts: 1 } },
    { a: [] },
    files,
  );
  repo.write({ ".env": "mine" });
  expect((await coop(["loop"])).code).toBe(3);
  expect([repo.read(".env"), repo.read("private.txt")]).toEqual(["mine", "committed"]);
  expect(repo.git("diff", "--name-only", "HEAD", "coop-aside/a/1")).toBe("a.txt");
});
