import {
  AgentsError,
  formatTarget,
  parseTarget,
  planLaunch,
  providerNamed,
  providers,
  type Target,
} from "@coop/agents";
import fc from "fast-check";
import { expect, test } from "vitest";

const seed = 6;

test.each([
  ["claude", { provider: "claude" }],
  ["codex:gpt-6-astra@work", { provider: "codex", model: "gpt-6-astra", account: "work" }],
  ["claude:opus[1m]/max@a_b", { provider: "claude", model: "opus[1m]", effort: "max", account: "a_b" }],
  ["grok/low", { provider: "grok", effort: "low" }],
  ["codex:org/llama3:8b/", { provider: "codex", model: "org/llama3:8b" }],
  ["codex:org/model/high", { provider: "codex", model: "org/model", effort: "high" }],
])("reads and writes %s", (text, target) => {
  expect(parseTarget(text)).toEqual(target);
  expect(formatTarget(target)).toBe(text);
});

test.each([
  ["", "unknown-provider"],
  ["claude:", "bad-model"],
  ["claude:-x", "bad-model"],
  ["claude:a b", "bad-model"],
  ["claude/", "bad-effort"],
  ["codex:gpt-5.5/ultra", "bad-effort"],
  ["claude@", "bad-account"],
  ["claude@..", "bad-account"],
  ["claude@Skills", "bad-account"],
  [`claude:${"/".repeat(100_000)}`, "bad-target"],
])("refuses target %#", (text, code) => {
  expect(() => parseTarget(text)).toThrow(expect.objectContaining({ code, hint: expect.any(String) }));
});

test("any text is refused, or is a target that reads back the same and holds no flag or path", () => {
  const piece = fc.constantFrom(":", "/", "@", "-", "..", "high", "opus", " ", "\n", '"', "$(x)");
  const text = fc.tuple(fc.constantFrom("claude", "codex"), fc.array(piece, { maxLength: 7 }));
  const property = fc.property(text, ([name, pieces]) => {
    let target: Target;
    try {
      target = parseTarget(name + pieces.join(""));
    } catch (error) {
      expect(error).toBeInstanceOf(AgentsError);
      return;
    }
    expect(parseTarget(formatTarget(target))).toEqual(target);
    expect(target.model ?? "").not.toMatch(/^-|[\s"$]/);
    expect(target.account ?? "").not.toMatch(/[./]/);
  });
  fc.assert(property, { seed, numRuns: 3000 });
});

const request = { cwd: "/work", home: "/home/me", headless: false, mode: "safe", env: {} };

test.each(providers)("$name takes only a UUID for a session, and a prompt of any length", (provider) => {
  expect(() => planLaunch(provider, { ...request, session: { id: "latest", resume: true } })).toThrow(
    "not a session id",
  );
  const prompt = "é".repeat(70_000);
  for (const headless of [true, false]) {
    const { args, stdin, files = {} } = planLaunch(provider, { ...request, headless, prompt });
    expect(args.join(" ").length).toBeLessThan(1000);
    expect([stdin, ...Object.values(files).map((edit) => edit(undefined))]).toContain(prompt);
  }
  const { args } = planLaunch(provider, { ...request, prompt: "--yolo" });
  expect(args.slice(0, args.includes("--") ? args.indexOf("--") : undefined)).not.toContain("--yolo");
});

test("first-run settings keep the user's own, and an effort does not outlast its run", () => {
  const edit = (effort, text) =>
    planLaunch(providerNamed("gemini"), { ...request, effort }).files["settings.json"](text);
  const own = { match: { model: "mine" } };
  const first = edit(
    "low",
    `// comment\n${JSON.stringify({ theme: "dark", modelConfigs: { customOverrides: [own] } })}`,
  );
  expect(first).toContain("LOW");
  expect(JSON.parse(edit(undefined, first))).toMatchObject({ theme: "dark", modelConfigs: { customOverrides: [own] } });
  expect(() => edit(undefined, "{ broken")).toThrow(expect.objectContaining({ code: "bad-settings" }));
});
