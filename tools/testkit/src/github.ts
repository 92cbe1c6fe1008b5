import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { available } from "./available.ts";
import { serveGitHub } from "./github/server.ts";
import { type GitHub, HOST, LOGIN, repositoryUrl } from "./github/state.ts";
import { scratchProject } from "./project.ts";
import { type Files, Repo, writeFiles } from "./scratch.ts";

export { addPull, type Check, type GitHub, LOGIN, type Pull, repositoryUrl } from "./github/state.ts";

export function ghAvailable(): boolean {
  return available("gh", spawnSync("gh", ["--version"]).error && "run `npm run setup -- --tests`");
}

/**
 * Gives a scratch project an `origin` that is a real bare repository, and signs the real gh in to a scripted GitHub
 * that knows it, until the current test ends:
 *
 *     const { coopOk, github } = await githubProject(await agentProject(commitFile("a.txt")));
 *     github.checks = () => [{ name: "test", conclusion: "FAILURE", log: "1 failed" }];
 */
export async function githubProject<P extends ReturnType<typeof scratchProject>>(project = scratchProject() as P) {
  const { dir, home, env, repo } = project;
  // Some versions of gh keep a run's log in the temporary folder, by the run's number, for all users.
  env.TMPDIR = dir;
  const remote = Repo.init(join(dir, "remote.git"), env, "--bare");
  repo.git("config", "--global", `url.${remote.path}.insteadOf`, `${repositoryUrl}.git`);
  repo.git("remote", "add", "origin", `${repositoryUrl}.git`);
  repo.git("push", "--set-upstream", "origin", "main");

  const github: GitHub = { remote, pulls: [], checks: () => [], requests: [], jobs: [] };
  const socket = join(dir, "github.sock");
  const server = await serveGitHub(github, socket);
  onTestFinished(() => void server.close().closeAllConnections());
  writeFiles(join(home, ".config/gh"), {
    "config.yml": `version: "1"\nhttp_unix_socket: ${socket}\ntelemetry: disabled\n`,
    "hosts.yml": `${HOST}:\n  user: ${LOGIN}\n  oauth_token: made-up\n`,
  });

  let clones = 0;
  /** Someone else commits to a branch of the remote. Gives the commit's id. */
  function colleague(branch: string, message: string, files: Files): string {
    const path = join(dir, `colleague-${++clones}`);
    repo.git("clone", "--branch", branch, remote.path, path);
    const clone = new Repo(path, { ...env, GIT_AUTHOR_NAME: "Colleague" });
    const id = clone.commit(message, files);
    clone.git("push");
    return id;
  }
  return { ...project, github, remote, colleague };
}
