import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratchProject } from "@coop/testkit/project";
import { expect, test } from "vitest";

const AREAS = ["old", "new", "gone", ".hidden", "web"];

function project() {
  const routes = AREAS.map((area) => ({ paths: [`${area}/**/*.ts`], include: [`kb/${area}.md`] }));
  const scratch = scratchProject({
    ".agent/project.yaml": JSON.stringify({ subprojects: ["web"], context: { routes } }),
    "AGENTS.md": "Rules\n",
    ...Object.fromEntries(AREAS.map((area) => [`kb/${area}.md`, `About ${area}\n`])),
    "old/a.ts": "a",
    "gone/b.ts": "b",
    "web/src/c.ts": "c",
  });
  const json = async (args, options?) =>
    JSON.parse((await scratch.coopOk(["context", ...args, "--json"], options)).stdout);
  const routed = async (args, options?) =>
    (await json(args, options)).documents.slice(1).map(({ path }) => path.slice(3, -3));
  return { ...scratch, json, routed };
}

function change(tree) {
  tree.git("mv", "old", "new");
  tree.git("rm", "-r", "gone");
  tree.write({ ".hidden/deep/d.ts": "" });
}

test("gives the instructions, then each routed document with its route and size", async () => {
  const { json, coopOk } = project();
  expect(await json(["new/x.ts"])).toEqual({
    scope: ["new/x.ts"],
    documents: [
      { path: "AGENTS.md", size: 6, route: null },
      { path: "kb/new.md", size: 10, route: { index: 1, paths: ["new/**/*.ts"], matched: "new/x.ts" } },
    ],
  });
  expect((await coopOk(["context", "new/x.ts", "--rendered"])).stdout).toMatch(/Rules\n[\s\S]*About new\n$/);
});

test("--changed covers renamed, deleted and untracked paths", async () => {
  const { repo, routed } = project();
  change(repo);
  expect(await routed(["--changed"], { cwd: join(repo.path, "web") })).toEqual(["old", "new", "gone", ".hidden"]);
});

test("a task's paths, a folder or the current subproject give the scope", async () => {
  const { repo, routed, coopOk } = project();
  const cwd = join(repo.path, "web/src");
  await coopOk(["tasks", "add", "Tidy", "--path", "old", "--path", "g*/**"]);
  await coopOk(["tasks", "add", "Style"], { cwd });
  expect(await routed(["--task", "tidy"])).toEqual(["old", "gone"]);
  expect(await routed(["--task", "style"])).toEqual(["web"]);
  expect(await routed([], { cwd })).toEqual(["web"]);
  expect(await routed(["../../old/a.ts", "gone/b.ts"], { cwd })).toEqual(["old", "gone"]);
  expect(await routed([])).toEqual([]);
});

test("a fork has its own paths, its parent's routes, and no say in how git runs", async () => {
  const { dir, fork, routed, coopOk } = project();
  await coopOk(["fork", "f", "--", "true"]);
  change(fork("f"));
  fork("f").write({ ".agent/project.yaml": "{}" });
  fork("f").git("config", "core.fsmonitor", `touch ${dir}/ran`);
  expect(await routed(["--changed"], { cwd: fork("f").path })).toEqual(["old", "new", "gone", ".hidden"]);
  expect(existsSync(join(dir, "ran"))).toBe(false);
});

test("a route cannot hand out a file that boxes may not see", async () => {
  const { repo, coop } = project();
  repo.write({ ".env": "private" });
  repo.git("rm", "kb/new.md");
  expect(await coop(["context"])).toMatchObject({ code: 1, stderr: expect.stringContaining("kb/new.md is missing") });
  symlinkSync("../.env", join(repo.path, "kb/new.md"));
  expect(await coop(["context", "new/a.ts", "--rendered"])).toMatchObject({ code: 1, stdout: "" });
});

test("a long project file is read afresh when it changes, and keeps its line numbers", async () => {
  const { dir, repo, routed, coop } = project();
  const file = (area) =>
    `${"# Padding\n".repeat(500)}context: {routes: [{paths: [a], include: [kb/${area}.md]}]}\nsubprojects: [up]`;
  for (const area of ["old", "old", "new"]) {
    repo.write({ ".agent/project.yaml": file(area) });
    expect(await routed(["a"])).toEqual([area]);
  }
  symlinkSync(dir, join(repo.path, "up"));
  expect((await coop(["tasks", "ls"])).stderr).toContain("project.yaml:502:");
});
