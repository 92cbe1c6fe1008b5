import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { githubProject } from "@coop/testkit/github";
import { coopBin } from "@coop/testkit/project";

export const BRANCH = "coop/a";

/** A project on the scripted GitHub, with one fork, `a`, in which a test plays the agent. */
export async function prProject(base?, prepare?) {
  const project = await githubProject(base);
  const { coop, coopOk, remote, repo, dir, env } = project;
  await prepare?.(project);
  await coopOk(["fork", "a", "--", "true"]);
  return {
    ...project,
    a: project.fork("a"),
    pr: (...flags) => coop(["fork", "pr", "a", ...flags]),
    prOk: (...flags) => coopOk(["fork", "pr", "a", ...flags]),
    /** The subjects of the commits that the pull request holds, oldest first. */
    pushed: () => remote.git("log", "--reverse", "--topo-order", "--format=%s", `main..${BRANCH}`).split("\n"),
    tip: () => remote.git("for-each-ref", "--format=%(objectname)", `refs/heads/${BRANCH}`),
    sign() {
      const key = join(dir, "key");
      execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
      const settings = { "commit.gpgsign": "true", "gpg.format": "ssh", "user.signingkey": key };
      for (const [name, value] of Object.entries(settings)) repo.git("config", name, value);
    },
    /** An environment with git and nothing else. */
    withoutGh() {
      mkdirSync(join(dir, "bin"));
      symlinkSync(execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim(), join(dir, "bin/git"));
      return { env: { PATH: join(dir, "bin") } };
    },
    /** Runs `coop` on a terminal, and types the answer to its question. Gives all that the terminal showed. */
    async answering(answer, command, more = {}) {
      const args = ["-qec", `${process.execPath} ${coopBin} ${command}`, "/dev/null"];
      const child = spawn("script", args, { cwd: repo.path, env: { ...env, NO_COLOR: "1", ...more } });
      let shown = "";
      child.stdout.on("data", (chunk) => {
        shown += chunk;
        if (String(chunk).includes("[y/N]")) child.stdin.write(`${answer}\n`);
      });
      await Promise.all([once(child, "close"), text(child.stderr)]);
      return shown;
    },
  };
}
