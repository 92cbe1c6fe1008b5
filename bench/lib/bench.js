import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { coopBin } from "../../scripts/lib/paths.js";
import { sampleRepository } from "./sample-repository.js";

/** What one row works with: a scratch folder and home, the sample repository, and ways to run programs there. */
export class Bench {
  dir = realpathSync(mkdtempSync(join(tmpdir(), "coop-bench-")));
  home = join(this.dir, "home");

  /** Nothing else is inherited: NODE_EXTRA_CA_CERTS alone would double the time that Node takes to start. */
  env = {
    PATH: process.env.PATH,
    HOME: this.home,
    LANG: "C.UTF-8",
    GIT_CONFIG_NOSYSTEM: "1",
    COOP_RUNTIME: "bubblewrap",
  };

  /** @param {number} scale How many times the usual size the inputs should be. */
  constructor(scale) {
    this.scale = scale;
    mkdirSync(this.home);
    const config = "[user]\nname = Bench\nemail = bench@example.com\n[init]\ndefaultBranch = main\n";
    writeFileSync(join(this.home, ".gitconfig"), config);
  }

  /**
   * Runs a program to its end, and returns its stdout. Any exit code but those in `codes` fails the row.
   * With `discard`, stdout goes to /dev/null, so that reading a large output is not timed.
   */
  run(cwd, [program, ...args], { codes = [0], discard = false, env, input } = {}) {
    const result = spawnSync(program, args, {
      cwd,
      env: { ...this.env, ...env },
      input,
      stdio: [input === undefined ? "ignore" : "pipe", discard ? "ignore" : "pipe", "pipe"],
      encoding: "utf8",
      maxBuffer: 2 ** 30,
    });
    if (result.error) throw result.error;
    if (codes.includes(result.status)) return result.stdout?.trimEnd() ?? "";
    throw new Error(
      `\`${[program, ...args].join(" ")}\` ended with ${result.signal ?? result.status}\n${result.stderr}`,
    );
  }

  coop = (cwd, args, options) => this.run(cwd, [process.execPath, coopBin, ...args], options);
  git = (cwd, ...args) => this.run(cwd, ["git", ...args]);
  emptyNode = () => this.run(this.dir, [process.execPath, "-e", "0"]);

  /** Checks out the sample repository in the scratch folder, and returns its path. */
  async repository(name = "app") {
    const path = join(this.dir, name);
    this.git(this.dir, "clone", "--quiet", "--no-hardlinks", await sampleRepository(this.scale, this.git), path);
    await this.settle(path);
    return path;
  }

  /** Git rereads every file that is as new as the index. This gives checkouts the index of one that is in daily use. */
  async settle(...checkouts) {
    await sleep(1100);
    for (const checkout of checkouts) this.git(checkout, "status", "--short");
  }

  /**
   * Adds `commits` commits to a checkout's branch. Between them they append a line to `files` of its source files,
   * spread over the tree. `label` goes into each line, so that no two calls need make the same objects.
   */
  addCommits(checkout, { commits, files, label = "edit" }) {
    const sources = this.git(checkout, "ls-files", "*.js").split("\n");
    const branch = this.git(checkout, "symbolic-ref", "HEAD");
    const contents = new Map();
    const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
    const perCommit = Math.ceil(files / commits);
    const script = [];
    for (let commit = 0; commit < commits; commit++) {
      const when = `${Math.floor(Date.now() / 1000)} +0000`;
      script.push(`commit ${branch}\ncommitter Bench <bench@example.com> ${when}\n${data(`Make ${label} ${commit}`)}`);
      if (commit === 0) script.push(`from ${branch}^0\n`);
      for (let edit = commit * perCommit; edit < (commit + 1) * perCommit; edit++) {
        const path = sources[Math.floor(((edit % files) * sources.length) / files)];
        const before = contents.get(path) ?? readFileSync(join(checkout, path), "utf8");
        contents.set(path, `${before}\n// ${label} ${edit}\n`);
        script.push(`M 100644 inline ${path}\n${data(contents.get(path))}`);
      }
    }
    // Commits made by hand are loose objects, until there are enough of them for `git gc --auto` to pack.
    this.run(checkout, ["git", "-c", "fastimport.unpackLimit=6700", "fast-import", "--quiet"], {
      input: script.join(""),
    });
    this.git(checkout, "reset", "--quiet", "--hard");
  }

  /** `rm` is several times quicker than Node, which then clears up after anything that was still being written. */
  remove() {
    spawnSync("rm", ["-rf", this.dir]);
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 10 });
  }
}
