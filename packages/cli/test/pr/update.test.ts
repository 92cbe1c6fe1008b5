import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ghAvailable } from "@coop/testkit/github";
import { describe, expect, test } from "vitest";
import { COMMIT, withLoop } from "../loop/support.ts";
import { BRANCH, prProject } from "./support.ts";

/** A pull request whose one commit is signed, so that its id is not the fork's. */
async function opened() {
  const project = await prProject();
  const { a, remote, tip } = project;
  project.sign();
  a.commit("First", { "a.txt": "1\n" });
  await project.prOk();
  return {
    ...project,
    first: tip(),
    holds: (commit) => remote.git("rev-list", BRANCH).includes(commit),
    expectSameFiles: () => expect(remote.git("rev-parse", `${BRANCH}^{tree}`)).toBe(a.git("rev-parse", "HEAD^{tree}")),
  };
}

describe.skipIf(!ghAvailable())("updating a pull request", () => {
  test("adds only new work, after a colleague's commits and a moved base", async () => {
    const { a, prOk, colleague, remote, repo, github, first, pushed, tip, holds, expectSameFiles, coopOk } =
      await opened();
    expect((await prOk()).stderr).toContain("#1 is up to date");
    expect(tip()).toBe(first);

    const theirs = colleague(BRANCH, "Theirs", { "t.txt": "t\n" });
    a.commit("Second", { "a.txt": "2\n" });
    await prOk();
    expect(pushed()).toEqual(["First", "Theirs", "Second"]);
    expect(a.read("t.txt")).toBe("t\n");

    const second = tip();
    const moved = colleague("main", "Moved", { "m.txt": "m\n" });
    a.commit("Third", { "a.txt": "3\n" });
    await prOk();
    expect(pushed()).toEqual(["First", "Theirs", "Second", "Third", "Merge origin/main into coop/a"]);
    expect([first, theirs, second, moved].every(holds)).toBe(true);
    for (const commit of [BRANCH, `${BRANCH}^`])
      expect(remote.git("cat-file", "commit", commit)).toContain("SSH SIGNATURE");
    expectSameFiles();
    expect(github.pulls).toHaveLength(1);
    expect(repo.git("log", "--format=%s", "origin/main")).toBe("Start");

    const { files } = JSON.parse((await coopOk(["fork", "diff", "a", "--stat", "--json"])).stdout);
    expect(files.map(({ path }) => path)).toEqual(["a.txt", "t.txt"]);
    repo.git("config", "commit.gpgsign", "false");
    await coopOk(["fork", "merge", "a", "--yes", "--keep"]);
    expect([repo.git("ls-files"), repo.read("a.txt")]).toEqual(["README.md\na.txt\nt.txt", "3\n"]);
  });

  test("starts in a straight line on a base that has moved", async () => {
    const { a, prOk, colleague, remote, pushed } = await prProject();
    const moved = colleague("main", "Moved", { "m.txt": "m\n" });
    a.commit("First", { "a.txt": "1\n" });
    await prOk();
    a.commit("Second", { "m.txt": "edited\n" });
    await prOk();
    expect(pushed()).toEqual(["First", "Second"]);
    expect(remote.git("rev-parse", `${BRANCH}~2`)).toBe(moved);
  });

  test.each(["main", BRANCH])("a conflict with %s is resolved in the fork", async (branch) => {
    const { a, pr, prOk, colleague, first, tip, holds, expectSameFiles } = await opened();
    const theirs = colleague(branch, "Theirs", { "a.txt": "theirs\n" });
    const before = tip();
    a.commit("Second", { "a.txt": "2\n" });
    expect((await pr()).stderr).toContain(`conflicts with origin/${branch} in:\n  a.txt`);
    expect(tip()).toBe(before);

    expect(() => a.git("merge", `origin/${branch}`)).toThrow();
    a.commit("Resolve", { "a.txt": "both\n" });
    a.commit("After", { "b.txt": "b\n" });
    await prOk();
    expect([first, theirs].every(holds)).toBe(true);
    expectSameFiles();
  });

  test("rewritten history replaces the fork's own commits, and never a colleague's", async () => {
    const { a, pr, prOk, colleague, pushed, tip, holds } = await opened();
    a.git("commit", "--amend", "--message", "Reworded");
    expect((await prOk()).stderr).toContain("in place of the earlier ones");
    expect(pushed()).toEqual(["Reworded"]);

    const theirs = colleague(BRANCH, "Theirs", { "t.txt": "t\n" });
    await prOk();
    a.git("reset", "--hard", "origin/main");
    a.commit("Again", { "b.txt": "b\n" });
    expect((await pr("--force")).stderr).toMatch(/others have pushed on top.*\n.*git merge origin\/coop\/a/);
    expect(tip()).toBe(theirs);
    a.git("merge", `origin/${BRANCH}`);
    await prOk();
    expect(holds(theirs)).toBe(true);
    expect(pushed()).toEqual(["Reworded", "Theirs", "Again"]);
  });

  test("a commit that arrives while coop is signing is not overwritten", async () => {
    const { a, pr, repo, remote, dir, colleague, first, tip } = await opened();
    const theirs = colleague(BRANCH, "Theirs", { "t.txt": "t\n" });
    remote.git("update-ref", `refs/heads/${BRANCH}`, first);
    const arrive = `env -i PATH="$PATH" git -C ${remote.path} update-ref refs/heads/${BRANCH} ${theirs}`;
    writeFileSync(join(dir, "signer"), `#!/bin/sh\n${arrive}\nexec ssh-keygen "$@"\n`, { mode: 0o755 });
    repo.git("config", "gpg.ssh.program", join(dir, "signer"));
    a.git("commit", "--amend", "--message", "Reworded");
    expect((await pr()).stderr).toContain("Someone pushed to coop/a on origin meanwhile");
    expect(tip()).toBe(theirs);
  });

  test("a push that arrived as coop was killed is not repeated", async () => {
    const { a, start, prOk, remote, dir, pushed, tip } = await opened();
    a.commit("Second", { "a.txt": "2\n" });
    const hook = `#!/bin/sh\nrm "$0"\nkill -9 "$(cat ${dir}/pid)"\n`;
    writeFileSync(join(remote.path, "hooks/post-receive"), hook, { mode: 0o755 });
    const { child, done } = start(["fork", "pr", "a"]);
    writeFileSync(join(dir, "pid"), `${child.pid}`);
    expect((await done).code).toBe(null);
    const arrived = tip();
    await prOk();
    expect(tip()).toBe(arrived);
    a.git("commit", "--amend", "--message", "Still ours to replace");
    await prOk();
    expect(pushed()).toEqual(["First", "Still ours to replace"]);
  });

  test("pushes while the fork cannot take the remote's commits, and gives them to it later", async () => {
    const { a, prOk, colleague, pushed, expectSameFiles } = await opened();
    colleague(BRANCH, "Theirs", { "t.txt": "t\n" });
    a.commit("Second", { "a.txt": "2\n" });
    a.write({ ".git/index.lock": "" });
    expect((await prOk()).stderr).toContain("lacks the remote's new commits for now");
    rmSync(join(a.path, ".git/index.lock"));
    a.commit("Third", { "a.txt": "3\n" });
    await prOk();
    expect(pushed()).toEqual(["First", "Theirs", "Second", "Third"]);
    expectSameFiles();
  });

  test("a CI file counts as changed when a merge or a rewrite brings back an old version of it", async () => {
    const ci = ".github/workflows/ci.yml";
    const { a, prOk, colleague } = await prProject(undefined, ({ repo }) => {
      repo.commit("Lax", { [ci]: "on: push\n" });
      repo.commit("Strict", { [ci]: "on: pull_request\n" });
      repo.git("push");
    });
    a.commit("First", { "a.txt": "1\n" });
    await prOk();
    a.git("checkout", "HEAD~2", "--", ci);
    a.git("reset", a.git("commit-tree", "-p", "HEAD", "-p", "HEAD~2", "-m", "Merge", a.git("write-tree")));
    colleague("main", "Moved", { "m.txt": "m\n" });
    expect(JSON.parse((await prOk("--json")).stdout).plan.ciFiles).toEqual([ci]);

    a.git("reset", "--hard", "origin/main");
    a.commit("Again", { "a.txt": "2\n" });
    expect(JSON.parse((await prOk("--json")).stdout).plan).toMatchObject({ replaces: true, ciFiles: [ci] });
  });

  test("pushes nothing to one that is merged", async () => {
    const { a, pr, github, first, tip } = await opened();
    github.pulls[0].state = "MERGED";
    a.commit("Second", { "a.txt": "2\n" });
    expect((await pr()).stderr).toMatch(/#1 is merged.*\n.*--branch coop\/a-2/);
    expect(tip()).toBe(first);
  });
});

test.skipIf(!ghAvailable())(
  "once a loop's pull request is squashed and pulled, a merge completes its tasks",
  async () => {
    const project = await prProject();
    const { repo, coop, coopOk, colleague, states } = withLoop(project, { work: { command: COMMIT } }, { one: [] });
    repo.git("push");
    await coopOk(["fork", "f", "--loop"]);
    colleague("main", "Meanwhile", { "other.txt": "1\n" });
    expect((await coopOk(["fork", "pr", "f"])).stderr).toContain("`coop fork merge f` completes them");
    expect((await coop(["fork", "merge", "f", "--yes"])).code).toBe(1);

    colleague("main", "Squashed", { "one.txt": "work\n" });
    const tip = colleague("main", "Reworded", { "one.txt": "better\n" });
    repo.git("pull");
    expect((await coopOk(["fork", "merge", "f", "--yes"])).stderr).toContain("Removed fork f");
    expect([states(), repo.git("rev-parse", "HEAD")]).toEqual([{ done: ["one"] }, tip]);
  },
);
