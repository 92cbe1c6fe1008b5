import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { isAncestor, joinCommits, openRepository, outgoingCommits, pairWith, readHunks, Vault } from "@coop/gitops";
import { Repo, scratchUser } from "@coop/testkit/scratch";
import fc from "fast-check";
import { expect, test } from "vitest";

async function scratchVault() {
  const { dir, env } = scratchUser();
  const repo = Repo.init(join(dir, "app"), env);
  const start = repo.commit("Start", { "README.md": "hello\n" });
  return { repo, start, vault: new Vault(join(dir, "vault"), await openRepository(repo.path, env)) };
}

test("whoever commits when, a push only adds, holds the clone's files, and repeats no commit", async () => {
  const { start, ...scratch } = await scratchVault();
  using vault = scratch.vault;
  const { git } = vault;
  let made = 0;
  /** Each of the three rewrites one file of their own. */
  async function commit(parent, who) {
    const others = (await git.lines(["ls-tree", parent])).filter((entry) => !entry.endsWith(`\t${who}`));
    const blob = await git.text(["hash-object", "-w", "--stdin"], { input: `${++made}\n` });
    const tree = await git.text(["mktree"], { input: [...others, `100644 blob ${blob}\t${who}`, ""].join("\n") });
    return git.text(["commit-tree", "-p", parent, "-m", `${who} ${made}`, tree]);
  }

  const steps = fc.array(fc.constantFrom("own", "colleague", "base", "push"), { minLength: 5, maxLength: 8 });
  const property = fc.asyncProperty(steps, async (steps) => {
    let [head, base, tip, last] = [start, start, undefined, undefined];
    let expected = 0;
    for (const step of ["base", "own", "push", ...steps, "push"]) {
      if (step === "own") head = await commit(head, step);
      else if (step === "colleague") tip = await commit(tip, step);
      else if (step === "base") base = await commit(base, step);
      if (step === "own" || step === "colleague") expected++;
      if (step !== "push") continue;

      const pairs = last ? [last, ...(tip === last.pushed ? [] : [await pairWith(vault, tip, last, "Take")])] : [];
      for (const other of [pairs.at(-1)?.source ?? head, base])
        head = (await joinCommits(vault, head, other, "Merge")).tip;
      const pushed = (await outgoingCommits(vault, { head, base, pairs })).tip;
      expect(await isAncestor(git, tip ?? base, pushed)).toBe(true);
      expect(await git.text(["diff-tree", "-r", head, pushed])).toBe("");
      expect(await git.lines(["rev-list", "--no-merges", pushed, `^${base}`])).toHaveLength(expected);
      [tip, last] = [pushed, { source: head, pushed }];
    }
  });
  await fc.assert(property, { seed: 8, numRuns: 8 });
});

test("a file's hunks give each line its text and its numbers, whatever the lines and the path look like", async () => {
  const { repo, ...scratch } = await scratchVault();
  using vault = scratch.vault;
  const line = fc.constantFrom("", "a", "b", "é\r", "@@ -1 +1 @@", "diff --git a/x b/x", "++ b/x", "-- a/x", "\\ No");
  const pairs = fc.sample(fc.tuple(fc.array(line), fc.array(line), fc.boolean()), { seed: 8, numRuns: 100 });
  const pathOf = (at) => `${["*", ":x", 'q"\n', "é "][at % 4]}${at}`;
  const textOf = (lines, ended) => ["first", ...lines, "last"].join("\n") + (ended ? "\n" : "");
  const side = (pick) => Object.fromEntries(pairs.map((pair, at) => [pathOf(at), pick(pair)]));
  const [before, after] = [side(([lines]) => textOf(lines, true)), side(([, lines, ended]) => textOf(lines, ended))];
  const from = repo.commit("Before", before);
  rmSync(join(repo.path, "README.md"));
  symlinkSync("elsewhere", join(repo.path, "README.md"));
  const to = repo.commit("After", after);

  const files = ["README.md", ...Object.keys(before)].map((path) => ({ path }));
  const hunks = await readHunks(vault.git, { from, to }, files);
  expect(hunks.get("README.md").flatMap(({ lines }) => lines.map(({ text }) => text))).toEqual(["hello", "elsewhere"]);
  for (const path of Object.keys(before)) {
    const lines = hunks.get(path).flatMap((hunk) => hunk.lines);
    const patched = before[path]
      .split("\n")
      .slice(0, -1)
      .filter((_, at) => !lines.some((one) => one.kind === "removed" && one.oldLine === at + 1));
    for (const { kind, newLine, text } of lines) if (kind === "added") patched.splice(newLine - 1, 0, text);
    expect(patched.join("\n") + (lines.at(-1)?.noNewline ? "" : "\n")).toBe(after[path]);
  }
});
