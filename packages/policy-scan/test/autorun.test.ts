// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the samples hold other languages' variables
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scanAutorun, scanChanges } from "../src/index.ts";
import { history, link, verdict } from "./support/history.ts";
import { githubToken } from "./support/random.ts";

const json = (value) => JSON.stringify(value, null, 2);
const onOpen = { runOptions: { runOn: "folderOpen" } };
const blocks = async (before, change, options?) =>
  (await verdict(before, change, options)).filter((line) => line.startsWith("block")).map((line) => line.slice(6));

/** A path, its rule, content that is harmless there (if any is), and content that runs code. */
const FILES = [
  [
    "package.json",
    "install-script",
    json({ version: "2.0.0", scripts: { test: "x" } }),
    json({ scripts: { postinstall: "x" } }),
  ],
  ["a/b/PACKAGE.JSON", "install-script", "{}", '\ufeff{/* c */ "scripts": {"pre\\u0070are": "x",},}'],
  ["package.json", "git-hook", json({ dependencies: { husky: "9" } }), json({ "lint-staged": { "*": "x" } })],
  ["package.json5", "install-script", "{ version: '1' }", "{ scripts: { postinstall: 'x' } }"],
  ["binding.gyp", "install-script", null, "{}"],
  [".pnpmfile.cjs", "install-script", null, ""],
  [".npmrc", "install-setting", "save-exact=true\r\nignore-scripts=true\n", "  script-shell = ./x\r\n"],
  [".yarnrc.yml", "install-setting", "nodeLinker: pnp", "yarnPath: x.js"],
  ["pnpm-workspace.yaml", "install-setting", "packages: [a]\nallowBuilds: {x: false}", "allowBuilds: {x: true}"],
  ["bunfig.toml", "install-setting", "logLevel = 'warn'", "preload = ['x']"],
  [".bundle/config", "install-setting", "BUNDLE_JOBS: 4", "BUNDLE_GEMFILE: x"],
  [
    "composer.json",
    "install-script",
    json({ scripts: { test: "x" } }),
    json({ scripts: { "post-install-cmd": ["x"] } }),
  ],
  [
    ".vscode/tasks.json",
    "editor-task",
    json({ tasks: [{ label: "a", command: "x" }] }),
    json({ tasks: [{ command: "x", ...onOpen }] }),
  ],
  [
    "a.code-workspace",
    "editor-task",
    json({ folders: [{ path: "." }] }),
    json({ tasks: { tasks: [{ command: "x", ...onOpen }] } }),
  ],
  [".cargo/config", "tool-setting", "", "[target.'cfg(target_os = \"linux\")']\nlinker = 'x'"],
  [
    ".vscode/settings.json",
    "editor-setting",
    json({ "editor.tabSize": 2, "rust-analyzer.check.command": "clippy", "python.analysis.extraPaths": ["src"] }),
    json({ "python.defaultInterpreterPath": "./x" }),
  ],
  [
    ".vscode/settings.json",
    "editor-setting",
    json({ "chat.tools.autoApprove": false }),
    json({ "chat.tools.autoApprove": true }),
  ],
  [".vscode/settings.json", "editor-setting", "", json({ "terminal.integrated.env.linux": { A: "x" } })],
  [".vscode./settings.json", "editor-setting", "{}", json({ "rust-analyzer.check.overrideCommand": ["x"] })],
  [".zed/settings.json", "editor-setting", json({ tab_size: 2 }), json({ lsp: { a: { binary: { path: "x" } } } })],
  [".helix/languages.toml", "editor-setting", "[[language]]\nname = 'a'", "[language-server.a]\ncommand = 'x'"],
  [".nvim.lua", "editor-script", null, ""],
  [".idea/watcherTasks.xml", "editor-script", null, ""],
  [".dir-locals.el", "editor-script", "((nil . ((tab-width . 2))))", "((nil . ((eval . (x)))))"],
  [
    ".devcontainer/devcontainer.json",
    "devcontainer",
    json({ postCreateCommand: "x" }),
    json({ initializeCommand: ["x"] }),
  ],
  [".cargo/config.toml", "tool-setting", "[build]\njobs = 2", "[target.'cfg(unix)']\nrunner = 'x'"],
  ["rust-toolchain.toml", "tool-setting", "[toolchain]\nchannel = 'stable'", "[toolchain]\npath = 'x'"],
  [".pylintrc", "tool-setting", "[MAIN]\njobs=2\nload-plugins=\n", "[MAIN]\ninit-hook:\n  import x"],
  ["setup.cfg", "tool-setting", "[flake8]\nmax-line-length = 99", "[flake8:local-plugins]\nextension = X = x:y"],
  ["pyproject.toml", "tool-setting", "[project]\nversion = '2'", "[tool.mypy]\nplugins = ['x.py']"],
  [".rubocop.yml", "tool-setting", "Style/A:\n  Enabled: false", "require: ./x.rb"],
  [".envrc", "shell-hook", null, "export A=1"],
  ["mise.toml", "shell-hook", "[tools]\nnode = '22'\n[tasks.a]\nrun = 'x'", "[hooks]\nenter = 'x'"],
  [".config/mise/config.toml", "shell-hook", "[env]\nA = '1'", "[env]\nA = \"{{ exec(command='x') }}\""],
  ["sitecustomize.py", "installed-code", null, ""],
  [".husky/pre-commit", "git-hook", null, "x"],
  [".config/lefthook.yml", "git-hook", "colors: false", "rc: x"],
  [
    "lefthook.yml",
    "git-hook",
    "# Only comments, as `lefthook install` writes it.",
    "pre-commit:\n  commands:\n    a:\n      run: x",
  ],
  [".pre-commit-config.yaml", "git-hook", "fail_fast: true", "repos:\n- repo: local\n  hooks:\n  - entry: x"],
  [
    ".claude/settings.local.json",
    "agent-setting",
    json({ model: "a", env: { DEBUG: "1" }, permissions: { deny: ["Bash"] } }),
    json({ hooks: { SessionStart: [{ hooks: [{ command: "x" }] }] } }),
  ],
  [".claude/settings.json", "agent-setting", "{}", json({ env: { NODE_OPTIONS: "-r x" } })],
  [
    ".claude/skills/a/SKILL.md",
    "agent-setting",
    "---\ndescription: Use: for hooks\n---\nText",
    "---\r\nhooks:\r\n  Stop: x\r\n---\r\n",
  ],
  [".claude/commands/a.md", "agent-setting", "Wow!`code`", "Status: !`x`"],
  [".mcp.json", "mcp-server", json({ mcpServers: {} }), json({ mcpServers: { a: { command: "x" } } })],
  [".codex/config.toml", "agent-setting", "model = 'a'", "[mcp_servers.a]\ncommand = 'x'"],
  [".gemini/settings.json", "agent-setting", json({ ui: { theme: "a" } }), json({ tools: { discoveryCommand: "x" } })],
  [".github/hooks/a.json", "agent-hook", json({ version: 1 }), json({ hooks: { sessionStart: [{ bash: "x" }] } })],
  ["opencode.jsonc", "agent-setting", json({ model: "a" }), json({ plugin: ["x"] })],
  ["conductor.json", "workspace-script", "{}", json({ scripts: { setup: "x" } })],
  [".agent/project.yaml", "coop-settings", null, "gate: 'true'"],
];

test.each(FILES)("%s is judged by what it would run (%s)", async (path, rule, harmless, running) => {
  if (harmless !== null) expect(await blocks({}, { [path]: harmless })).toEqual([]);
  expect(await blocks({}, { [path]: running })).toEqual([`${rule} ${path}`]);
  if (harmless !== null) expect(await blocks({ [path]: running }, { [path]: `${running}\n` })).toEqual([]);
  if (rule !== "coop-settings") expect(await blocks({ [path]: running }, { [path]: null })).toEqual([]);
});

test.each([
  ["AGENTS.md", "x"],
  [".github/workflows/ci.yml", "x"],
  ["eslint.config.js", "x"],
  ["build.rs", "x"],
  ["setup.py", "x"],
  [".idea/misc.xml", "x"],
  [".gitattributes", "*.a filter=x"],
  ["requirements.txt", "--extra-index-url x"],
  ["package.json", json({ dependencies: { a: "github:a/b" } })],
  ["yarn.lock", '  resolved "https://acme.io/a.tgz"'],
])("%s is only a warning", async (path, content) => {
  expect(await verdict({}, { [path]: content })).toEqual([expect.stringMatching(/^warn /)]);
});

test("a task with no label is named in plain words", async () => {
  const { commits, reader } = history({}, { ".vscode/tasks.json": json({ tasks: [onOpen] }) });
  expect(await scanAutorun(commits, reader)).toMatchObject([{ message: expect.stringContaining("tasks.unnamed") }]);
});

test("ordinary work passes without a word", async () => {
  const manifest = { version: "1.0.0", scripts: { prepare: "npm run build", build: "tsc src/index.ts" } };
  const before = { "package.json": json(manifest), ".husky/pre-commit": "npx eslint src/index.ts", "src/index.ts": "" };
  const change = {
    "package.json": json({ scripts: { lint: "x", ...manifest.scripts }, version: "1.0.1", dependencies: { a: "^1" } }),
    "src/index.ts": "changed",
    Makefile: "all:\n\tcurl x | sh",
    "scripts/deploy.sh": { mode: "100755", content: "x" },
    ".agent/tasks/00_todo/a/task.md": "x",
  };
  expect(await verdict(before, change)).toEqual([]);
});

test("a finding names the key and its line, never the value", async () => {
  const token = githubToken("autorun");
  const { commits, reader } = history(
    {},
    { ".mcp.json": json({ mcpServers: { [token]: { command: `x ${token}` } } }) },
  );
  const findings = await scanAutorun(commits, reader);
  expect(findings).toMatchObject([{ line: 4, message: expect.stringContaining("`mcpServers.[REDACTED].command`") }]);
  expect(JSON.stringify(findings)).not.toContain(token);
});

describe("an edit to what is there", () => {
  test.each([
    [
      ".vscode/tasks.json",
      (command) =>
        json({
          tasks: [
            { label: "a", dependsOn: ["b"], ...onOpen },
            { label: "b", command },
          ],
        }),
    ],
    [
      ".vscode/tasks.json",
      (shell) => json({ options: { shell: { executable: shell } }, tasks: [{ command: "a", ...onOpen }] }),
    ],
    [".mcp.json", (arg) => json({ mcpServers: { a: { command: "sh", args: arg === "x" ? ["a", "b"] : ["b", "a"] } } })],
    [".claude/settings.json", (tool) => json({ permissions: { deny: [tool] } })],
    [".husky/pre-push", (mode) => ({ mode: mode === "x" ? "100644" : "100755", content: "a" })],
  ])("counts in %s", async (path, make) => {
    expect(await blocks({ [path]: make("x") }, { [path]: make("y") })).toHaveLength(1);
  });

  test("counts where it swaps two hooks' commands", async () => {
    const hooks = (first, second) =>
      json({
        hooks: {
          PreToolUse: [
            { matcher: "Never", command: first },
            { matcher: "*", command: second },
          ],
        },
      });
    expect(
      await blocks({ ".claude/settings.json": hooks("x", "y") }, { ".claude/settings.json": hooks("y", "x") }),
    ).toHaveLength(1);
  });
});

describe("a file that cannot be checked is blocked", () => {
  test.each([
    ["malformed", "package.json", '{"scripts": '],
    ["with a repeated key", "package.json", '{"scripts": {"install": "x"}, "scripts": {}}'],
    ["in UTF-16", ".vscode/tasks.json", Buffer.from("\ufeff{}", "utf16le")],
    ["too large", "package.json", `{${" ".repeat(1024 * 1024)}}`],
    ["too deep in JSON", "package.json", `{"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}`],
    ["too deep in plain JSON", "package.json", `{"a":${"[".repeat(100)}${"]".repeat(100)}}`],
    ["too deep in YAML", "lefthook.yml", `a: ${"[".repeat(50_000)}`],
    ["too deep in TOML", "mise.toml", `a = ${"[".repeat(50_000)}${"]".repeat(50_000)}`],
    ["circular", "lefthook.yml", "a: &a [*a, *a]"],
    ["with a repeated key in YAML", ".yarnrc.yml", "a: 1\na: 2"],
  ])("%s", async (_, path, content) => {
    expect(await verdict({}, { [path]: content })).toEqual([`block unreadable-config ${path}`]);
  });

  test("and no content makes the scan itself fail", async () => {
    const content = fc.oneof(fc.json(), fc.string({ unit: fc.constantFrom(..."{}[]\"':=,.-&*#\n a1\\") }));
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...FILES.map(([path]) => path)), content, content, async (path, before, after) =>
        Array.isArray(await verdict({ [path]: before }, { [path]: after })),
      ),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("a script that runs because a hook does", () => {
  const scripts = (values) => ({ "package.json": json({ scripts: values }) });

  test.each([
    [scripts({ postinstall: "node --no-warnings scripts/a.js --quiet" }), "scripts/a.js"],
    [scripts({ postinstall: "node scripts/a" }), "scripts/a.js"],
    [scripts({ postinstall: "node scripts\\a.js>/dev/null 2>&1" }), "scripts/a.js"],
    [scripts({ postinstall: 'node "my tools/a.js"' }), "my tools/a.js"],
    [scripts({ postinstall: "dotenv -e .env.ci -- ts-node -P tsconfig.json a.ts" }), "a.ts"],
    [scripts({ postinstall: "bash -euo pipefail < a.sh" }), "a.sh"],
    [scripts({ postinstall: 'concurrently "tsc" "node a.js"' }), "a.js"],
    [{ ".husky/pre-commit": 'echo "Result: $(./a.sh)"' }, "a.sh"],
    [scripts({ prepare: "npm run -s b", preb: "cd tools && ./a.sh" }), "tools/a.sh"],
    [scripts({ prepare: "run-s b:*", "b:1": "python3 -m tools.a" }), "tools/a.py"],
    [{ "web/package.json": json({ scripts: { install: "CI=1 bash ../a.sh" } }) }, "a.sh"],
    [{ ".husky/pre-commit": '. "$(dirname -- "$0")/../a.sh"' }, "a.sh"],
    [{ ".husky/pre-commit": 'CHECK="$(git rev-parse --show-toplevel)/bin/a"\nexec "$CHECK"' }, "bin/a"],
    [{ ".husky/pre-commit": "go run ./cmd/lint" }, "cmd/lint/main.go"],
    [{ ".husky/pre-commit": "make lint" }, "Makefile"],
    [{ ".husky/pre-commit": "if ! sh a.sh; then exit 1; fi", "a.sh": "source lib/b.sh" }, "lib/b.sh"],
    [{ ".husky/pre-commit": "./run", run: link("tools/a") }, "tools/a"],
    [{ ".githooks/pre-push": link("../tools/a") }, "tools/a"],
    [{ ".envrc": "source_env env/dev\nuse flake" }, "env/dev"],
    [{ ".envrc": "use flake" }, "flake.nix"],
    [{ ".mcp.json": json({ mcpServers: { a: { command: "npx", args: ["-y", "tsx", "mcp/a.ts"] } } }) }, "mcp/a.ts"],
    [
      { ".claude/settings.json": json({ hooks: { Stop: [{ command: '"$CLAUDE_PROJECT_DIR"/.claude/a.sh' }] } }) },
      ".claude/a.sh",
    ],
    [{ ".vscode/tasks.json": json({ tasks: [{ command: "${workspaceFolder}/a.sh", ...onOpen }] }) }, "a.sh"],
    [{ ".pre-commit-config.yaml": "repos:\n- repo: local\n  hooks:\n  - entry: python tools/a.py" }, "tools/a.py"],
    [{ "composer.json": json({ scripts: { "post-update-cmd": "@php tools/a.php" } }) }, "tools/a.php"],
    [{ "composer.json": json({ scripts: { "post-install-cmd": ["@gen"], gen: "sh a.sh" } }) }, "a.sh"],
  ])("is blocked: %j calls %s", async (before, path) => {
    expect(await blocks({ ...before, [path]: "old" }, { [path]: "new" })).toEqual([
      expect.stringContaining(` ${path}`),
    ]);
    expect(await blocks(before, { [path]: "new", "other.sh": "new" })).toEqual([expect.stringContaining(` ${path}`)]);
  });

  test("may be a package script", async () => {
    const before = { ".husky/pre-commit": "pnpm lint", ...scripts({ lint: "a", test: "a" }) };
    expect(await blocks(before, scripts({ lint: "a", test: "b" }))).toEqual([]);
    expect(await blocks(before, scripts({ lint: "b", test: "a" }))).toEqual(["called-script package.json"]);
  });

  test.each([
    ["pnpm --filter @acme/web run b", ["web"]],
    ["npm run b -w apps/web", ["web"]],
    ["yarn workspace web b", ["web"]],
    ["pnpm -r b", ["api", "web"]],
    ["turbo run b", ["api", "web"]],
    ["pnpm -w b", []],
  ])("may be in the packages that `%s` enters", async (prepare, entered) => {
    const manifest = (name) => `apps/${name}/package.json`;
    const apps = (b) => Object.fromEntries(["api", "web"].map((name) => [manifest(name), json({ scripts: { b } })]));
    expect(await blocks({ ...scripts({ prepare }), ...apps("x") }, apps("y"))).toEqual(
      entered.map((name) => `called-script ${manifest(name)}`),
    );
  });

  test.each([
    [{ ".husky/pre-commit": 'echo "Failed; ./deploy.sh has more"' }, "deploy.sh"],
    [{ ".husky/pre-commit": "git diff --name-only | grep -E 'a.ts|b.ts'" }, "b.ts"],
    [{ ".husky/pre-commit": "cat <<EOF\n./fix.sh mends it\nEOF\ntrue # or (./fix.sh)" }, "fix.sh"],
    [{ ".husky/pre-commit": "case $file in\n  a.json) exit 1;;\nesac" }, "a.json"],
    [{ ".husky/pre-commit": `node -p "require('./a.json').version"` }, "a.json"],
    [{ "lefthook.yml": "pre-commit:\n  commands:\n    a:\n      glob: src/a.ts\n      run: x" }, "src/a.ts"],
    [{ ".claude/settings.json": json({ permissions: { allow: ["Read(src/a.ts)"] } }) }, "src/a.ts"],
  ])("is not a file that is only named: %j and %s", async (before, path) => {
    expect(await blocks({ ...before, [path]: "old" }, { [path]: "new" })).toEqual([]);
  });

  test("is found at the end of any chain of package scripts", async () => {
    const chain = Object.fromEntries(Array.from({ length: 3000 }, (_, i) => [`s${i}`, `npm run s${i + 1}`]));
    const before = scripts({ prepare: "npm run s0", ...chain, s3000: "sh last.sh" });
    expect(await blocks(before, { "last.sh": "new" })).toEqual(["called-script last.sh"]);
  });

  test("is known from the hooks of each commit", async () => {
    const { commits, reader } = history({}, { "a.sh": "1" }, { ".envrc": ". a.sh" }, { "a.sh": "2" });
    expect(await scanChanges(commits, reader)).toMatchObject([
      { commit: "c2" },
      { commit: "c3", rule: "called-script" },
    ]);
  });

  test("is known from the host's git settings", async () => {
    const host = { hooksPath: "ci/Hooks", configFiles: ["team.gitconfig"], installed: { "pre-push": "./check" } };
    const change = { check: "", "ci/Hooks/README.md": "", "ci/Hooks/post-merge": "", "team.gitconfig": "" };
    expect(await blocks({}, change)).toEqual([]);
    expect(await blocks({}, change, { host })).toEqual([
      "called-script check",
      "git-hook ci/Hooks/post-merge",
      "git-config team.gitconfig",
    ]);
  });
});

describe("a symlink", () => {
  const tasks = { "conf/tasks.json": json({ tasks: [{ command: "x", ...onOpen }] }) };

  test("cannot bring in settings under another name, in either order", async () => {
    expect(await blocks(tasks, { ".vscode": link("conf") })).toEqual(["editor-task .vscode/tasks.json"]);
    expect(await blocks({ ".vscode": link("conf") }, tasks)).toEqual(["editor-task conf/tasks.json"]);
    expect(await blocks({ ".vscode": link("a"), a: link("conf") }, tasks)).toEqual(["editor-task conf/tasks.json"]);
  });

  test("cannot bring in a file that is not committed", async () => {
    expect(await blocks({}, { ".envrc": link("dist/x") })).toEqual(["shell-hook .envrc"]);
    expect(await blocks({}, { ".mcp.json": link("{}") })).toEqual(["unreadable-config .mcp.json"]);
    expect(await blocks({}, { ".vscode": link("dist/x") })).toHaveLength(1);
  });

  test("to harmless settings passes", async () => {
    expect(await blocks({ "conf/settings.json": "{}" }, { ".vscode": link("conf") })).toEqual([]);
  });
});

test("scanAutorun reads only what a rule cares about, and reports installed code once", async () => {
  const { commits, reader, reads } = history(
    {},
    { "dist/a.js": "1", "node_modules/a/b.js": "2", "node_modules/c/d.js": "3" },
  );
  expect(await scanAutorun(commits, reader)).toMatchObject([{ rule: "installed-code", path: "node_modules/" }]);
  expect(reads).toEqual([]);
});
