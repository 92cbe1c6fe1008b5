import { chmodSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { docker, onEachRuntime } from "@coop/testkit/runtimes";
import { Repo, writeFiles } from "@coop/testkit/scratch";
import { describe, expect, test } from "vitest";
import { checkout, namedBranch } from "./helpers.ts";

test("a run that changes nothing says nothing, and leaves .git and coop's state as they were", async () => {
  const { repo, box, home } = checkout();
  const snapshot = () => [readdirSync(join(repo.path, ".git"), { recursive: true }), repo.read(".git/index")];
  const before = snapshot();
  expect(await box("git status --short")).toMatchObject({ stdout: "", stderr: "" });
  expect(snapshot()).toEqual(before);
  expect(readdirSync(home, { recursive: true }).filter((path) => path.includes("checkout/run-"))).toEqual([]);
});

test("the box sees the user's branches, index, identity and excludes, but no stash or remote password", async () => {
  const { repo, box } = checkout();
  repo.git("branch", "other");
  repo.git("remote", "add", "origin", ["https://me", "hunter2@example.com/app.git"].join(":"));
  repo.write({ "README.md": "stashed\n" });
  repo.git("stash");
  repo.write({ "staged.txt": "", "scratch.log": "", "../home/.config/git/ignore": "*.log\n" });
  repo.git("add", "staged.txt");
  const { stdout } = await box(
    "git branch; git status --short; git config user.email; git remote get-url origin; git stash list",
  );
  expect(stdout).toBe("* main\n  other\nA  staged.txt\ntest@example.com\nhttps://example.com/app.git\n");
});

test("commits and the index come back, also when the command fails", async () => {
  const { repo, tryBox, status, subjects } = checkout({ "old.txt": "old\n", "kept.txt": "kept\n" });
  const outcome = await tryBox(`
    commit a; git rm -q old.txt; echo staged > b; git add b; echo later >> b
    echo c > c; git add --intent-to-add c; echo x > "$(printf 'caf\\351')"; git add caf*; exit 7`);
  expect(outcome).toMatchObject({ code: 7, stderr: expect.stringContaining("Brought back new commits on main.") });
  expect(subjects()).toEqual(["Add a", "Start"]);
  expect(status()).toBe('AM b\nA  "caf\\351"\nD  old.txt\n?? c');
  expect(repo.git("show", ":b")).toBe("staged");
  repo.git("fsck", "--strict");
});

test("new branches, tags and stashes come back, HEAD follows, and no branch is deleted", async () => {
  const { repo, box, status, subjects } = checkout();
  repo.git("branch", "precious");
  repo.write({ "README.md": "mine\n" });
  repo.git("stash", "--message", "mine");
  await box(`
    git branch -D precious; git switch -qc feature/x; commit a; git tag -am one v1
    for n in 1 2; do echo $n > a; git stash -qm "box $n"; done; git gc -q`);
  expect(repo.git("branch", "--show-current")).toBe("feature/x");
  expect([subjects(), subjects("v1"), subjects("precious")]).toEqual([
    ["Add a", "Start"],
    ["Add a", "Start"],
    ["Start"],
  ]);
  expect(repo.git("stash", "list", "--format=%gs")).toBe("On feature/x: box 2\nOn feature/x: box 1\nOn main: mine");
  expect(status()).toBe("");
});

test("what the user stages meanwhile stays staged", async () => {
  const { repo, pause, status } = checkout();
  const run = await pause("run", "commit a");
  repo.write({ mine: "mine\n" });
  repo.git("add", "mine");
  await run.resume();
  expect(status()).toBe("A  mine");
});

test("the box can finish a cherry-pick that an earlier box left, also with reftable where git has it", async () => {
  const { repo, box, tryBox, subjects } = checkout(undefined, { GIT_DEFAULT_REF_FORMAT: "reftable" });
  repo.git("branch", "side");
  repo.commit("Ours", { "README.md": "ours\n" });
  await tryBox("git switch -q side; commit README.md theirs; git switch -q main; git cherry-pick side");
  expect(repo.git("rev-parse", "CHERRY_PICK_HEAD")).toBe(repo.git("rev-parse", "side"));
  await box("git add README.md; GIT_EDITOR=true git cherry-pick --continue");
  expect(subjects()).toEqual(["Add README.md", "Ours", "Start"]);
  expect(() => repo.git("rev-parse", "--verify", "CHERRY_PICK_HEAD")).toThrow();
});

test("the box can finish the user's merge, and the user the box's", async () => {
  const { repo, box, tryBox, status } = checkout();
  repo.git("branch", "side");
  repo.commit("Ours", { "README.md": "ours\n" });
  await tryBox("git switch -q side; commit README.md theirs; git switch -q main; git merge side");
  expect(status()).toBe("UU README.md");
  expect(repo.git("rev-parse", "MERGE_HEAD")).toBe(repo.git("rev-parse", "side"));

  await box("commit README.md both");
  expect(repo.git("rev-parse", "HEAD^2")).toBe(repo.git("rev-parse", "side"));
  expect(repo.git("status")).toContain("nothing to commit");
  expect(() => repo.git("rev-parse", "--verify", "MERGE_HEAD")).toThrow();
});

test.each(["rebase", "merge"])(
  "the user's changes that a stopped %s put aside come back as a stash",
  async (operation) => {
    const { repo, tryBox } = checkout({ "README.md": "hello\n", notes: "old\n" });
    repo.git("switch", "--create", "side");
    repo.commit("Theirs", { "README.md": "theirs\n" });
    repo.git("switch", "main");
    repo.commit("Ours", { "README.md": "ours\n" });
    repo.write({ notes: "uncommitted\n" });
    const { stderr } = await tryBox(`git ${operation} --autostash side`);
    expect(repo.git("show", "stash:notes")).toBe("uncommitted");
    expect(stderr.includes("stopped in a rebase")).toBe(operation === "rebase");
  },
);

describe("commits go to a branch that coop names", () => {
  test("when the user's branch has moved", async () => {
    const { repo, pause, subjects } = checkout();
    const run = await pause("run", "commit a");
    repo.git("commit", "--allow-empty", "--message", "Mine");
    const outcome = await run.resume();
    expect(subjects()).toEqual(["Mine", "Start"]);
    expect(subjects(namedBranch(outcome))).toEqual(["Add a", "Start"]);
  });

  test("when the box rewrote history", async () => {
    const { box, subjects } = checkout();
    const outcome = await box("git commit -q --amend -m Rewritten");
    expect([subjects(), subjects(namedBranch(outcome))]).toEqual([["Start"], ["Rewritten"]]);
  });

  test("when HEAD is detached", async () => {
    const { repo, box, subjects, status } = checkout();
    repo.git("switch", "--detach");
    const outcome = await box("commit a");
    expect([subjects("main"), subjects(namedBranch(outcome))]).toEqual([["Start"], ["Add a", "Start"]]);
    expect(status()).toBe("");
  });

  test("when another worktree has the branch checked out", async () => {
    const { repo, box, subjects } = checkout();
    repo.git("worktree", "add", "-b", "busy", "../elsewhere");
    const outcome = await box("git switch -q busy; commit a");
    expect([subjects("busy"), subjects(namedBranch(outcome))]).toEqual([["Start"], ["Add a", "Start"]]);
    expect(repo.git("branch", "--show-current")).toBe("main");
  });

  test("when two runs commit at once", async () => {
    const { pause, subjects } = checkout();
    const [first, second] = await Promise.all([pause("first", "commit a"), pause("second", "commit b")]);
    const outcomes = await Promise.all([first.resume(), second.resume()]);
    const diverted = outcomes.map(namedBranch).filter(Boolean);
    expect(diverted).toHaveLength(1);
    expect([subjects()[0], subjects(diverted[0])[0]].sort()).toEqual(["Add a", "Add b"]);
  });
});

test("a branch is moved back only if the box kept its commits on another", async () => {
  const { repo, box, subjects, status } = checkout();
  repo.commit("Mine", { mine: "" });
  await box("git reset -q --soft HEAD~");
  expect(subjects()).toEqual(["Mine", "Start"]);
  await box("git branch aside; git reset -q --hard HEAD~");
  expect([subjects(), subjects("aside"), status()]).toEqual([["Start"], ["Mine", "Start"], ""]);
});

describe("after an interruption", () => {
  test("the next command brings back the commits of a coop that was killed", async () => {
    const { pause, coopOk, subjects, status } = checkout();
    await (await pause("run", "commit a")).kill();
    expect(subjects()).toEqual(["Start"]);
    expect((await coopOk(["fork", "ls"])).stderr).toContain("Brought back new commits on main.");
    expect([subjects(), status()]).toEqual([["Add a", "Start"], ""]);
  });

  /** Options under which `program` sends SIGINT to `target`, the first time that it checks objects or seeks changes. */
  function interrupting({ dir, env }, program, target) {
    const once = `case "$*" in *-objects*|*-cnewer*) mkdir ${dir}/done 2>/dev/null && kill -INT ${target};; esac`;
    writeFiles(dir, { [`bin/${program}`]: `#!/bin/sh\n${once}\nPATH='${env.PATH}' exec ${program} "$@"\n` });
    chmodSync(join(dir, "bin", program), 0o755);
    return { env: { PATH: `${dir}/bin:${env.PATH}` } };
  }

  test("the search for changes is repeated, if a signal for the box has ended it", async () => {
    const project = checkout();
    expect((await project.box("echo x > .envrc", interrupting(project, "find", "$$"))).stderr).toContain(".envrc");
  });

  onEachRuntime((runtime) => {
    test.runIf(runtime.name === "docker")("a container that outlived its coop is stopped first", async () => {
      const { pause, coopOk, subjects, status, repo } = checkout(undefined, runtime.env);
      const run = await pause("run", "commit a; echo b > b; git add b");
      // As when a whole tree of processes is killed, which leaves none to remove the container.
      const children = readFileSync(`/proc/${run.pid}/task/${run.pid}/children`, "utf8").match(/\d+/g);
      for (const pid of children) process.kill(Number(pid), "SIGKILL");
      await run.kill();
      const containers = () => docker("ps", "--all", "--quiet", "--filter", `volume=${repo.path}`);
      expect(await containers()).not.toBe("");
      await coopOk(["fork", "ls"]);
      expect([await containers(), subjects(), status()]).toEqual(["", ["Add a", "Start"], "A  b"]);
    });

    test("Ctrl-C while the commits come back ends coop, and the next command finishes the job", async () => {
      const project = checkout(undefined, runtime.env);
      expect(await project.tryBox("commit a", interrupting(project, "git", "0"))).toMatchObject({ code: null });
      await project.coopOk(["fork", "ls"]);
      expect([project.subjects(), project.status()]).toEqual([["Add a", "Start"], ""]);
    });
  });

  test("a signal that ends git and spares coop, as in a loop, is not blamed on the box", async () => {
    const project = checkout();
    const outcome = await project.tryBox("commit a", interrupting(project, "git", "$$"));
    expect(outcome).toMatchObject({ code: 1, stderr: expect.stringContaining("Nothing is lost.") });
    await project.coopOk(["fork", "ls"]);
    expect([project.subjects(), project.status()]).toEqual([["Add a", "Start"], ""]);
  });

  test("a locked index is reported, and the next command finishes the job", async () => {
    const { repo, tryBox, box, subjects, status } = checkout();
    repo.write({ ".git/index.lock": "" });
    const outcome = await tryBox("git switch -qc topic; commit a; echo b > a; git stash -q");
    expect(outcome).toMatchObject({ code: 1, stderr: expect.stringContaining("index.lock") });
    rmSync(join(repo.path, ".git/index.lock"));
    await box("true");
    expect([subjects(), status()]).toEqual([["Add a", "Start"], ""]);
    expect(repo.git("stash", "list").split("\n")).toHaveLength(1);
  });
});

describe("commits come back from", () => {
  const clone = ({ repo, dir, env }, ...flags) => {
    repo.git("config", "uploadpack.allowFilter", "true");
    repo.git("clone", ...flags, join(dir, "copy"));
    return new Repo(join(dir, "copy"), env);
  };
  const shapes = {
    "a repository with no commits": ({ dir, env }) => Repo.init(join(dir, "new"), env),
    "a SHA-256 repository": ({ dir, env }) => Repo.init(join(dir, "new"), env, "--object-format=sha256"),
    "a git directory inside the tree": ({ dir, env }) => {
      const repo = Repo.init(join(dir, "new"), env, "--separate-git-dir=.store");
      repo.commit("Start", { ".gitignore": ".store\n" });
      return repo;
    },
    "a linked worktree": ({ repo, dir, env }) => {
      repo.git("worktree", "add", "../linked");
      return new Repo(join(dir, "linked"), env);
    },
    "a shallow clone": (project) => clone(project, "--depth=1", `file://${project.repo.path}`),
    "a sparse, partial clone": (project) =>
      clone(project, "--sparse", "--filter=blob:none", `file://${project.repo.path}`),
    "a clone that borrows its objects": (project) => clone(project, "--shared", "."),
    "a split index": ({ repo }) => {
      repo.git("update-index", "--split-index");
      return repo;
    },
  };

  test.each(Object.keys(shapes))("%s", async (shape) => {
    const project = checkout();
    project.repo.commit("Second", { "deep/file.txt": "deep\n" });
    const repo = shapes[shape](project);
    const { stdout, stderr } = await project.box("commit a; git status --short", { cwd: repo.path });
    expect([stdout, stderr]).toEqual(["", expect.stringMatching(/^Brought back .*\n$/)]);
    expect([repo.git("log", "-1", "--format=%s"), repo.git("status", "--porcelain")]).toEqual(["Add a", ""]);
    repo.git("fsck");
  });

  test("submodules, nested ones too, and a worktree inside the checkout", async () => {
    const { repo, box, addSubmodule, status, subjects } = checkout({ ".gitignore": "trees/\n" });
    const lib = addSubmodule("lib");
    const inner = addSubmodule("inner", lib);
    repo.commit("Update lib");
    repo.git("worktree", "add", "trees/side");
    await box(`
      (cd lib/inner; commit a); (cd lib; git commit -qam Inner); git commit -qam Lib; (cd trees/side; commit b)`);
    expect([inner, lib, repo].map((each) => each.git("log", "-1", "--format=%s"))).toEqual(["Add a", "Inner", "Lib"]);
    expect([subjects("side")[0], status(), repo.git("-C", "trees/side", "status", "--porcelain")]).toEqual([
      "Add b",
      "",
      "",
    ]);
  });

  test("a repository with LFS files, and so does their content", async () => {
    const { repo, box } = checkout();
    repo.git("lfs", "install", "--skip-repo");
    repo.git("lfs", "track", "*.bin");
    repo.commit("Track", { "old.bin": "old\n" });
    expect((await box("rm old.bin; git checkout -q old.bin; cat old.bin; commit new.bin")).stdout).toBe("old\n");
    expect(repo.git("show", "HEAD:new.bin")).toContain("oid sha256:");
    rmSync(join(repo.path, "new.bin"));
    repo.git("checkout", "new.bin");
    expect(repo.read("new.bin")).toBe("new.bin\n");
  });
});
