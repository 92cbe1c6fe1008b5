import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "./run.js";

/**
 * Does coop's main job on a new repository in `dir`, with shell commands in the agent's place: one fork lands, and one
 * with a token is refused. Throws if a step ends otherwise. Reads and writes none of the user's coop settings.
 *
 * @param {string[]} coop The command that starts coop.
 * @param {{ narrate?: (explanation: string, command: string[]) => void }} options With `narrate`, output is shown.
 */
export async function runMainJob(coop, dir, { narrate } = {}) {
  const repository = join(dir, "app");
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(GIT_|COOP_(?!IMAGE$))/.test(name))),
    XDG_CONFIG_HOME: join(dir, "config"),
    XDG_STATE_HOME: join(dir, "state"),
    XDG_CACHE_HOME: join(dir, "cache"),
    GIT_CONFIG_GLOBAL: join(dir, "gitconfig"),
    GIT_PAGER: "cat",
    COOP_EGRESS: "none",
    COOP_RUNTIME: await chooseRuntime(),
  };

  function execute([program, ...args], { code = 0, shown = false } = {}) {
    const stdio = shown ? ["ignore", "inherit", "inherit"] : "pipe";
    const result = spawnSync(program, args, { cwd: repository, env, stdio, encoding: "utf8" });
    if (result.status === code) return result.stdout;
    const outcome = result.error?.message ?? `ended with ${result.signal ?? result.status}, not ${code}`;
    throw new Error(`\`${[program, ...args].join(" ")}\` ${outcome}\n${result.stderr ?? ""}`.trimEnd());
  }
  const git = (...args) => execute(["git", ...args]);
  function step(explanation, [program, ...args], code) {
    narrate?.(explanation, [program, ...args]);
    execute([...(program === "coop" ? coop : [program]), ...args], { code, shown: Boolean(narrate) });
  }

  mkdirSync(join(repository, ".agent"), { recursive: true });
  writeFileSync(env.GIT_CONFIG_GLOBAL, "[user]\nname = Demo\nemail = demo@example.com\n");
  writeFileSync(join(repository, ".agent/project.yaml"), "gate: sh greet.sh\n");
  writeFileSync(join(repository, "greet.sh"), "echo Hello\n");
  git("init", "--initial-branch=main");
  git("add", "--all");
  git("commit", "--message", "Start");

  if (env.COOP_RUNTIME !== "bubblewrap") step("Build the box's image. This is slow only once.", ["coop", "build"]);

  const edit = 'echo "echo Goodbye" >> greet.sh && git commit -qam "Say goodbye"';
  step("A command stands in for the agent. It runs in a box, on a fork.", [
    "coop",
    "fork",
    "bye",
    "--",
    "sh",
    "-c",
    edit,
  ]);
  git("commit", "--allow-empty", "--message", "Keep working meanwhile");
  step("The checkout has moved on meanwhile. Review what the fork would add.", ["coop", "fork", "review", "bye"]);
  step("Merge rebases, scans, runs the project's gate in a box, then lands.", [
    "coop",
    "fork",
    "merge",
    "bye",
    "--yes",
  ]);
  step("The commit is on main.", ["git", "log", "--oneline"]);
  if (git("log", "--max-count=1", "--format=%s") !== "Say goodbye\n")
    throw new Error("The fork's commit did not land.");

  const token = "ghp_$(LC_ALL=C tr -dc A-Za-z0-9 < /dev/urandom | head -c 36)";
  const plant = `echo "login ${token}" > deploy.sh && git add . && git commit -qm "Add deploy"`;
  step("A second fork commits a made-up token.", ["coop", "fork", "leak", "--", "sh", "-c", plant]);
  step("Merge refuses it, and the checkout stays as it was.", ["coop", "fork", "merge", "leak", "--yes"], 1);
  if (existsSync(join(repository, "deploy.sh"))) throw new Error("The token reached the checkout.");
}

/** Bubblewrap needs no image, so it is the quickest way to a first box. */
async function chooseRuntime() {
  if (process.env.COOP_RUNTIME) return process.env.COOP_RUNTIME;
  const probe = run("bwrap", ["--unshare-user", "--unshare-net", "--ro-bind", "/", "/", "true"]);
  return probe.then(
    () => "bubblewrap",
    () => "auto",
  );
}
