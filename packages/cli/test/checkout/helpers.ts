import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { scratchProject } from "@coop/testkit/project";
import { Repo } from "@coop/testkit/scratch";
import { expect } from "vitest";

/** A scratch project for shell scripts in a box. They can call `commit FILE [WORD…]`, which writes its arguments to the file. */
export function checkout(files?, env?) {
  const project = scratchProject(files, env);
  const { repo } = project;
  const prelude = 'set -e; commit() { echo "$@" > "$1"; git add "$1"; git commit -qm "Add $1"; }';
  const command = (script) => ["run", "--egress", "none", "--", "sh", "-c", `${prelude}\n${script}`];

  /** Runs `before` in a box, and holds the box there until `resume` lets it run `after`. */
  async function pause(name, before, after = "") {
    const [ready, go] = [`${name}.ready`, `${name}.go`];
    repo.write({ ".git/info/exclude": "*.ready\n*.go\n" });
    const { child, done } = project.start(
      command(`${before}; touch ${ready}; until [ -e ${go} ]; do sleep 0.02; done; ${after}`),
    );
    const failed = done.then(({ stderr }) => Promise.reject(new Error(`The box ended early: ${stderr}`)));
    await Promise.race([
      failed,
      expect.poll(() => existsSync(join(repo.path, ready)), { timeout: 100_000 }).toBe(true),
    ]);
    rmSync(join(repo.path, ready));
    return {
      pid: child.pid,
      resume() {
        repo.write({ [go]: "" });
        return done;
      },
      kill() {
        process.kill(-child.pid, "SIGKILL");
        return done;
      },
    };
  }

  function addSubmodule(path, parent = repo) {
    const origin = Repo.init(join(project.dir, `${path}-origin`), project.env);
    origin.commit("Start", { "lib.txt": "lib\n" });
    parent.git("-c", "protocol.file.allow=always", "submodule", "add", origin.path, path);
    parent.commit(`Add ${path}`);
    return new Repo(join(parent.path, path), project.env);
  }

  return {
    ...project,
    pause,
    addSubmodule,
    box: (script, options?) => project.coopOk(command(script), options),
    tryBox: (script, options?) => project.coop(command(script), options),
    status: () => repo.git("status", "--porcelain"),
    subjects: (revision = "HEAD") => repo.git("log", "--format=%s", revision, "--").split("\n"),
  };
}

/** The branch that coop said it put the box's commits on. */
export function namedBranch({ stderr }) {
  return stderr.match(/on the branch (\S+?)\.(?:\s|$)/)?.[1];
}
