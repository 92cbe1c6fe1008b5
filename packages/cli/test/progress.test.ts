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
  onTestFinished(() => rmSync(hold, { force: true }));
  const slowGit = onPath(
    "git",
    `case " $* " in *" status "*) while [ -e "${hold}" ]; do sleep 0.05; done; esac\nexec "${realGit}" "$@"`,
  );

  for (const [line, progress] of [
    ["fork ls", "Reading the forks…"],
    ["fork diff work", "Looking for changes in work…"],
    ["fork rm work --yes", "Looking for unmerged work in work…"],
  ]) {
    writeFileSync(hold, "");
    const command = `"${process.execPath}" "${coopBin}" ${line}`;
    const terminal = spawn("script", ["--quiet", "--return", "--command", command, "/dev/null"], {
      cwd: repo.path,
      env: { ...env, ...slowGit },
    });
    let shown = "";
    terminal.stdout.setEncoding("utf8").on("data", (text) => {
      shown += text;
      if (shown.includes(progress)) rmSync(hold, { force: true });
    });
    expect(await once(terminal, "close"), line).toEqual([0, null]);
    expect(shown).toContain(progress + ERASE_LINE);
  }
});
