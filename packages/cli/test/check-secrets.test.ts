import { createHash, randomBytes } from "node:crypto";
import { chmodSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { coopAsUser, scratchProject } from "@coop/testkit/project";
import { describe, expect, test } from "vitest";

const newToken = (name) => `dop_v1_${createHash("sha256").update(name).digest("hex")}`;
const token = newToken("first");

async function findings({ coop }, ...args) {
  const { code, stdout } = await coop(["check-secrets", "--json", ...args]);
  const { findings } = JSON.parse(stdout);
  expect(code).toBe(findings.length > 0 ? 1 : 0);
  return findings;
}

const places = async (...args) => (await findings(...args)).map(({ path, line }) => `${path}:${line}`).sort();

describe("the working tree", () => {
  test("passes when it is clean", async () => {
    expect(await scratchProject().coop(["check-secrets"])).toEqual({
      code: 0,
      stdout: "",
      stderr: "No secrets found in 1 file.\n",
    });
  });

  test("is what git would commit, from any folder, and ignored files on request", async () => {
    const project = scratchProject({
      ".gitignore": "out/\n",
      ".gitattributes": "* binary\n",
      "a/tracked": `\n${token}`,
      gone: token,
    });
    project.repo.write({ "new é\n.txt": token, "out/built": token, "../outside": token });
    rmSync(join(project.repo.path, "gone"));
    symlinkSync("../outside", join(project.repo.path, "link"));
    const inFolder = { coop: (args) => project.coop(args, { cwd: join(project.repo.path, "a") }) };
    expect(await places(inFolder)).toEqual(["a/tracked:2", "new é\n.txt:1"]);
    expect(await places(project, "--include-ignored")).toContain("out/built:1");
  });

  test("includes a staged secret that the working file no longer has", async () => {
    const project = scratchProject();
    project.repo.write({ a: token, b: token });
    project.repo.git("add", ".");
    project.repo.write({ a: "clean" });
    expect(await places(project)).toEqual(["a:1", "b:1"]);
  });

  test("includes the end of a large file", async () => {
    const project = scratchProject();
    project.repo.write({
      big: Buffer.concat([Buffer.alloc(17 * 1024 * 1024, "word word word\n "), Buffer.from(token)]),
    });
    expect(await places(project)).toEqual([`big:${17 * 65536 + 1}`]);
    project.repo.commit("Add it");
    expect(await places(project, "--history", "HEAD")).toEqual([`big:${17 * 65536 + 1}`]);
  });

  test.runIf(process.platform === "linux")("includes a file whose name is not UTF-8", async () => {
    const project = scratchProject();
    writeFileSync(Buffer.from(`${project.repo.path}/caf\xe9`, "latin1"), token);
    expect(await places(project)).toEqual(["caf\ufffd:1"]);
  });

  test.each(["locked", "folder"])("is never called clean when %s cannot be read", (name) => {
    const { repo, env } = scratchProject();
    repo.write({ locked: "text", "folder/file": "text" });
    chmodSync(join(repo.path, name), 0);
    const outcome = coopAsUser(["check-secrets", "--json"], { cwd: repo.path, env });
    chmodSync(join(repo.path, name), 0o700);
    expect(outcome).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining(`cannot be read:\n  ${name}`),
    });
  });
});

test("no form of output holds the secret", async () => {
  const { coop } = scratchProject({ "a.txt": token, [`b-${token}.txt`]: "" });
  const [text, json, sarif] = await Promise.all(
    [[], ["--json"], ["--sarif"]].map((flags) => coop(["check-secrets", ...flags])),
  );
  expect(text).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^a\.txt:1 digitalocean-token .* [\da-f]{32}\nb-\[REDACTED\]\.txt \S+ .*name.*\n$/),
  });
  expect(JSON.parse(sarif.stdout).runs[0].results).toHaveLength(2);
  expect(JSON.stringify([text, json, sarif])).not.toContain(token.slice(10, 20));
});

describe(".coopsecretsignore", () => {
  test("excuses one secret wherever its line moves, however the file was saved", async () => {
    const project = scratchProject({ a: token });
    const [{ fingerprint }] = await findings(project);
    project.repo.write({
      ".coopsecretsignore": `\ufeff# reviewed\r\n\r\n  ${fingerprint.toUpperCase()}  # a fixture\r\n`,
      a: `${newToken("second")}\n\n${token}`,
    });
    expect(await places(project)).toEqual(["a:1"]);
    expect(await places(project, "--history", "HEAD")).toEqual([]);
  });

  test("is refused, by line, when it holds something else", async () => {
    const outcome = await scratchProject({ ".coopsecretsignore": `# reviewed\n${token}\n` }).coop(["check-secrets"]);
    expect(outcome).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(".coopsecretsignore:2: expected a fingerprint"),
    });
    expect(outcome.stderr).not.toContain(token);
  });
});

describe("--history", () => {
  test("finds what was removed, what a message says and what a merge slips in, each once", async () => {
    const project = scratchProject();
    const { repo } = project;
    const added = repo.commit("Add", { a: token });
    repo.commit("Edit", { a: `more\n${token}` });
    const removed = repo.commit(`Remove\n\nIt is now ${newToken("message")}`, { a: "clean" });
    repo.git("switch", "--create", "side");
    const side = repo.commit("Side", { b: newToken("side") });
    repo.git("switch", "main");
    repo.commit("Main", { c: "c" });
    repo.git("merge", "--no-commit", "side");
    const merge = repo.commit("Merge", { c: newToken("merge") });

    const found = async (range) =>
      (await findings(project, "--history", range)).map(({ commit, path }) => [commit, path]);
    expect(await found("HEAD")).toEqual([
      [added, "a"],
      [removed, ""],
      [side, "b"],
      [merge, "c"],
    ]);
    expect(await found("side..main")).toEqual([[merge, "c"]]);
    repo.git("reset", "--hard", added);
    expect(await found("--all")).toHaveLength(3);
  });

  test("finds what the tags in a range say", async () => {
    const project = scratchProject();
    const tagged = project.repo.commit(`Use ${newToken("message")}`, { a: "a" });
    project.repo.git("tag", "light");
    project.repo.git("tag", "--message", `Release\n\n${token}`, "v1");
    project.repo.commit("Later", { a: "b" });
    expect(await findings(project, "--history", "HEAD")).toMatchObject([
      { commit: tagged, line: 1 },
      { commit: tagged, line: 3, message: expect.stringContaining("tag v1") },
    ]);
    expect(await findings(project, "--history", "v1..HEAD")).toEqual([]);
  });

  test("reads what a Git LFS pointer stands for", async () => {
    const oid = randomBytes(32).toString("hex");
    const project = scratchProject({
      data: `version https://git-lfs.github.com/spec/v1\noid sha256:${oid}\nsize 71\n`,
    });
    project.repo.write({ [`.git/lfs/objects/${oid.slice(0, 2)}/${oid.slice(2, 4)}/${oid}`]: token });
    expect(await places(project, "--history", "HEAD")).toEqual(["data:1"]);
  });

  test("fails when an object is missing", async () => {
    const { repo, coop } = scratchProject();
    const id = repo.git("rev-parse", "HEAD:README.md");
    rmSync(join(repo.path, ".git/objects", id.slice(0, 2), id.slice(2)));
    expect(await coop(["check-secrets", "--history", "HEAD"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(id),
    });
  });

  test.each(["nope..HEAD", "--output=x", ""])("takes %j for a usage error", async (range) => {
    const outcome = await scratchProject().coop(["check-secrets", "--history", range]);
    expect(outcome).toMatchObject({ code: 2, stderr: expect.stringContaining("main..HEAD") });
  });
});
