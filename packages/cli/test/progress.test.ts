import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { coopBin } from "@coop/testkit/project";
import { expect, onTestFinished, test } from "vitest";
import { forkProject, realGit } from "./fork/support.ts";

const ERASE_LINE = "\r\x1b[K";

test.skipIf(process.platform !== "linux")("a slow command says what it is doing, until its result comes", async () => {
  const { dir, env, repo, open, onPath } = forkProject();
  await open("work");
  const hold = join(dir, "hold");
  const release = () => rmSync(hold, { force: true });
  onTestFinished(release);

  /** What a terminal is sent, while `git status` first runs `delay`. */
  async function onTerminal(line, delay, { spinner = "1", onText = (_shown) => {} }) {
    const slowGit = onPath("git", `case " $* " in *" status "*) ${delay}; esac\nexec "${realGit}" "$@"`);
    const command = `"${process.execPath}" "${coopBin}" ${line}`;
    const terminal = spawn("script", ["--quiet", "--return", "--command", command, "/dev/null"], {
      cwd: repo.path,
      env: { ...env, ...slowGit, COOP_SPINNER: spinner },
    });
    let shown = "";
    terminal.stdout.setEncoding("utf8").on("data", (text) => {
      shown += text;
      onText(shown);
    });
    expect(await once(terminal, "close"), line).toEqual([0, null]);
    return shown;
  }

  expect(await onTerminal("fork diff work", "sleep 1", { spinner: "0" })).not.toContain(ERASE_LINE);
  for (const [line, progress] of [
    ["fork ls", "Reading the forks…"],
    ["fork diff work", "Looking for changes in work…"],
    ["fork rm work --yes", "Looking for unmerged work in work…"],
  ]) {
    writeFileSync(hold, "");
    const onText = (shown) => shown.includes(progress) && release();
    const shown = await onTerminal(line, `while [ -e "${hold}" ]; do sleep 0.05; done`, { onText });
    expect(shown).toContain(progress + ERASE_LINE);
  }
});
