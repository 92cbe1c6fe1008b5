import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HiddenPaths, ignoreFilesAbove } from "../src/index.ts";

const withRules = (content, path = ".coopignore") =>
  new HiddenPaths({ root: "/home/ada/work/app", ignoreFiles: [{ path, content }] });

describe("built-in names", () => {
  test.each([
    ".env",
    "api/.ENV.Production",
    "deploy/prod.env",
    "certs/Server.PEM",
    "id_ed25519",
    "infra/terraform.tfstate.backup",
    "config/secrets.yml",
    ".npmrc",
    "ops/.aws/config",
    "secrets/anything.py",
    "deploy/secrets/db_password",
  ])("hide %s", (path) => {
    expect(new HiddenPaths().match(path)).toEqual({ kind: "built-in" });
  });

  test.each([
    ".env.example",
    ".env.local.sample",
    "example.env",
    "terraform.tfvars.template",
    "id_rsa.pub",
    "src/secrets.ts",
    "src/secrets/index.ts",
    "docs/credentials.md",
    "src/env.d.ts",
    ".env/bin/activate",
    "constructor",
  ])("leave %s visible", (path) => {
    expect(new HiddenPaths().match(path)).toBeUndefined();
  });

  test("let a walker prune a folder", () => {
    expect(new HiddenPaths().isHidden("a/.SSH", { directory: true })).toBe(true);
    expect(new HiddenPaths().isHidden("src/secrets", { directory: true })).toBe(false);
  });
});

describe(".coopignore", () => {
  test("names the file and line, ahead of a built-in name", () => {
    expect(withRules("# private\n.env\n").match(".env")).toEqual({ kind: "coopignore", file: ".coopignore", line: 2 });
  });

  test("applies to its own folder and below", () => {
    const hidden = withRules("/notes.txt\nraw/\n", "Docs/.coopignore");
    const paths = ["docs/notes.txt", "docs/a/raw/b/c", "docs/a/notes.txt", "notes.txt", "docs/raw", "docs2/notes.txt"];
    expect(paths.filter((path) => hidden.isHidden(path))).toEqual(["docs/notes.txt", "docs/a/raw/b/c"]);
    expect(hidden.isHidden("docs/raw", { directory: true })).toBe(true);
  });

  test.each(["../.coopignore", "/home/ada/work/.coopignore"])("applies from above the project, as %s", (path) => {
    const hidden = withRules("/app/dump.sql\n/other/a.txt\n*.csv\n", path);
    expect(["dump.sql", "x/y.csv", "a.txt"].map((file) => hidden.isHidden(file))).toEqual([true, true, false]);
  });

  test("is looked for above the project, stopping below the home folder", () => {
    expect(ignoreFilesAbove("/home/ada/a/b/app", "/home/ada")).toEqual([
      "/home/ada/a/b/.coopignore",
      "/home/ada/a/.coopignore",
    ]);
    expect(ignoreFilesAbove("/srv/app", "/home/ada")).toEqual(["/srv/.coopignore"]);
    expect(ignoreFilesAbove("/home/ada", "/home/ada")).toEqual([]);
  });

  test.each([
    "\ufeffdata/café.txt\n",
    "x\r\ndata/café.txt\r\n",
    "x\rdata/café.txt\r",
    "  data/café.txt \t\n",
    "data/café.txt\u00a0",
    "DATA/CAFÉ.TXT",
    "data/cafe\u0301.txt",
    "./data/café.txt",
    "data\\café.txt",
    "data\\*.txt",
    "data\\",
    '"data/café.txt"',
    "data/café.txt  # customers",
  ])("hides what %j means", (content) => {
    const hidden = withRules(Buffer.from(content));
    expect([hidden.isHidden("data/café.txt"), hidden.isHidden("src/main.ts")]).toEqual([true, false]);
  });

  test("hides a folder with brackets in its name", () => {
    expect(withRules("app/[id]/keys.json").isHidden("app/[id]/keys.json")).toBe(true);
  });

  test.each([
    ["UTF-16", Buffer.from("\ufeffdata\n", "utf16le")],
    ["UTF-16 without a mark", Buffer.from("data\n", "utf16le")],
    ["Latin-1", Buffer.from("café\n", "latin1")],
  ])("is refused in %s", (_, content) => {
    expect(() => withRules(content)).toThrow(/\.coopignore: this is not UTF-8/);
  });

  test("undoes its own rules with !", () => {
    const hidden = withRules("*.csv\n!public.csv\n");
    expect([hidden.isHidden("a.csv"), hidden.isHidden("public.csv")]).toEqual([true, false]);
  });

  test("hides what its other lines name, whatever one line holds", () => {
    const line = fc.string({ unit: fc.constantFrom(..."[]()\\*?/-^$.+{}|az# ") });
    fc.assert(
      fc.property(line, (odd) => withRules(`${odd}\ndata\n${odd}`).isHidden("a/data")),
      { seed: 1, numRuns: 1000 },
    );
  });

  test("can hide more, never less", () => {
    const name = fc.constantFrom("a", "b.csv", ".env", ".ssh", "*", "**");
    const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join("/"));
    const rules = fc.array(fc.tuple(fc.constantFrom("", "!", "!/"), path).map((parts) => parts.join("")));
    fc.assert(
      fc.property(rules, rules, fc.constantFrom("", "a/"), path, (outer, inner, folder, file) => {
        const hidden = withRules(outer.join("\n"), "../.coopignore");
        const before = hidden.isHidden(file) || new HiddenPaths().isHidden(file);
        hidden.add({ path: `${folder}.coopignore`, content: inner.join("\n") });
        return !before || hidden.isHidden(file);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
