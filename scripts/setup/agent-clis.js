import { chmodSync, existsSync, lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../lib/run.js";

/** Outside any home folder, because tests that start as root also run the agents as an ordinary user. */
const dir = "/var/tmp/coop-agent-clis";
const stamp = join(dir, "installed.json");

async function manifest() {
  const { providers } = await import("../../packages/agents/dist/index.js");
  const dependencies = Object.fromEntries(providers.map(({ cli }) => [cli.package, cli.version]));
  const allowScripts = Object.fromEntries(providers.map(({ cli }) => [cli.package, true]));
  return JSON.stringify({ private: true, dependencies, allowScripts });
}

export default {
  forTests: true,
  title: "Installing the agent CLIs",
  after: ["build"],
  // The agents' terminal interfaces are tested in a real terminal.
  programs: { tmux: "tmux" },
  async isDone() {
    const owner = lstatSync(dir, { throwIfNoEntry: false })?.uid ?? 0;
    if (owner !== 0 && owner !== process.getuid()) throw new Error(`${dir} belongs to another user. Remove it.`);
    return existsSync(stamp) && readFileSync(stamp, "utf8") === (await manifest());
  },
  async run() {
    mkdirSync(dir, { recursive: true });
    chmodSync(dir, 0o755);
    writeFileSync(join(dir, "package.json"), await manifest());
    // Grok's install script would leave a copy of the program in the user's home.
    const grokHome = join(dir, "grok-home");
    await run("npm", ["install", "--no-audit", "--no-fund"], { cwd: dir, env: { GROK_HOME: grokHome } });
    rmSync(grokHome, { recursive: true, force: true });
    await run("chmod", ["-R", "a+rX", dir]);
    writeFileSync(stamp, await manifest());
  },
};
