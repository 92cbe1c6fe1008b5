import { linkSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { scratchDir, writeFiles } from "@coop/testkit/scratch";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadContext, pathMatcher, renderContext, routeContext } from "../src/index.ts";

const picomatch = createRequire(import.meta.url)("picomatch");
const failure = (code) => expect.objectContaining({ name: "ContextError", code, hint: expect.any(String) });

describe("patterns", () => {
  test.each([
    ["portal/**", "portal/lib/user.ex", true],
    ["portal/**", "portal", true],
    ["portal/**", "portals/a", false],
    ["portal", "portal/.env.example", true],
    ["./portal/", "portal/a", true],
    ["*.md", "docs/a.md", false],
    ["**/*.yml", ".github/workflows/.ci.yml", true],
    ["**/*.{ex,exs}", "mix.exs", true],
    ["app/[id]/**", "app/[id]/page.tsx", true],
    ["app/(auth)/*.tsx", "app/(auth)/page.tsx", true],
    ["**/*.ts", "odd\nname/a.ts", true],
  ])("%s against %j is %s", (pattern, path, expected) => {
    expect(pathMatcher([pattern])(path)).toBe(expected);
  });

  test("an exclusion narrows the other patterns and widens nothing", () => {
    const paths = ["src/a.ts", "src/a.test.ts", "docs/a.md"];
    expect(paths.filter(pathMatcher(["src/**", "!**/*.test.ts"]))).toEqual(["src/a.ts"]);
  });

  test("the shortcuts agree with picomatch", () => {
    const joined = (...parts) =>
      fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 4 }).map((list) => list.join("/"));
    const pattern = joined("a", "b", ".c", "*", "**", "*.ts", "{a,b}", "?").filter((text) => /[*?{]/.test(text));
    const routed = (glob, path) =>
      routeContext({ routes: [{ paths: [glob], include: ["a"] }], paths: [path] }).length > 0;
    const agrees = (glob, path) => routed(glob, path) === picomatch(glob, { dot: true })(path);
    fc.assert(fc.property(pattern, joined("a", "b", "ab", ".c", "x.ts"), agrees), { seed: 1, numRuns: 3000 });
  });

  test("among many paths and patterns, a route finds the first path that one of them matches", () => {
    const pattern = fc.constantFrom(
      "a",
      "a/b",
      "ab/",
      "a/*.ts",
      "**/*.ts",
      "*/b",
      "b/**",
      "!a/b",
      "!**/x.ts",
      "a/x.ts",
    );
    const path = fc.constantFrom("a", "a/b", "a/b/x.ts", "a/x.ts", "ab/b", "ab/y.ts", "b/a/b", "x.ts", "c");
    const agrees = (patterns, paths) => {
      const wanted = patterns.filter((one) => !one.startsWith("!"));
      const excluded = patterns.filter((one) => one.startsWith("!"));
      const passes = (path) => (one) => pathMatcher([one])(path);
      const matching = paths.filter(
        (path) => (wanted.length === 0 || wanted.some(passes(path))) && excluded.every(passes(path)),
      );
      expect(paths.filter(pathMatcher(patterns))).toEqual(matching);
      const [document] = routeContext({ routes: [{ paths: patterns, include: ["a"] }], paths });
      expect(document?.route.matched).toBe(matching[0]);
    };
    fc.assert(fc.property(fc.array(pattern, { minLength: 1 }), fc.array(path), agrees), { seed: 1, numRuns: 200 });
  });

  test("a pattern built to backtrack is refused", () => {
    expect(() => pathMatcher([`${"*a".repeat(30)}b`])).toThrow(failure("context-pattern"));
  });
});

describe("routeContext", () => {
  test("gives each document once, with the first route that chose it", () => {
    const routes = [
      { paths: ["api/**"], include: ["api.md", "shared.md"] },
      { paths: ["web/**"], include: ["./shared.md", "web.md"] },
      { paths: ["**"], include: ["shared.md"] },
    ];
    const route = { index: 1, paths: ["web/**"], matched: "web/a.ts" };
    expect(routeContext({ routes, paths: ["./web//a.ts"] })).toEqual([
      { path: "shared.md", route },
      { path: "web.md", route },
    ]);
  });

  test.each(["../a", "/etc/hosts", "a/../../b"])("refuses %s as a path or a document", (path) => {
    expect(() => routeContext({ routes: [], paths: [path] })).toThrow(failure("context-outside"));
    expect(() => routeContext({ routes: [{ paths: ["x"], include: [path] }], paths: [] })).toThrow(
      failure("context-outside"),
    );
  });
});

describe("loadContext", () => {
  const including = (root, ...include) => loadContext({ root, routes: [{ paths: ["**"], include }], paths: ["a"] });

  test("puts the instructions first, and lists a file with several names once", () => {
    const root = scratchDir();
    writeFiles(root, { "AGENTS.md": "\uFEFFrules é\n", "kb/a.md": "notes" });
    symlinkSync("AGENTS.md", join(root, "CLAUDE.md"));
    linkSync(join(root, "kb/a.md"), join(root, "kb/b.md"));
    const documents = including(root, "kb/a.md", "kb/b.md", "CLAUDE.md");
    expect(documents).toMatchObject([
      { path: "AGENTS.md", route: null, size: 12 },
      { path: "kb/a.md", route: { index: 0 }, size: 5 },
    ]);
    expect(renderContext(documents)).toBe("<!-- AGENTS.md -->\nrules é\n\n<!-- kb/a.md -->\nnotes\n");
  });

  test("a missing document is an error even on a route that did not match", () => {
    const routes = [{ paths: ["x/**"], include: ["gone.md"] }];
    expect(() => loadContext({ root: scratchDir(), routes, paths: [] })).toThrow(failure("context-missing"));
  });

  test("reads nothing outside the repository's files", () => {
    const dir = scratchDir();
    const root = join(dir, "repo");
    writeFiles(dir, { "private/a.md": "secret", "repo/.git/config": "secret" });
    symlinkSync("../private", join(root, "kb"));
    expect(() => including(root, "kb/a.md")).toThrow(failure("context-outside"));
    expect(() => including(root, ".git/config")).toThrow(failure("context-outside"));
    symlinkSync("../private/a.md", join(root, "AGENTS.md"));
    expect(() => including(root)).toThrow(failure("context-outside"));
  });

  test("names a folder or a UTF-16 file", () => {
    const root = scratchDir();
    writeFiles(root, { "kb/a.md": Buffer.from("\uFEFFnotes", "utf16le") });
    for (const path of ["kb", "kb/a.md"]) expect(() => including(root, path)).toThrow(failure("context-unreadable"));
  });
});
