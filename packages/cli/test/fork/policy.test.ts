import { expect, test } from "vitest";
import { forkProject } from "./support.ts";

// Each parser is loaded on demand, which only the bundle can get wrong.
test("settings in YAML, TOML and JSON with comments are judged by their keys", async () => {
  const { open, coop } = forkProject();
  const work = await open("a");
  work.commit("Settings", {
    "pnpm-workspace.yaml": "packages:\n  - apps/*\n",
    "mise.toml": "[tools]\nnode = '22'\n",
    ".vscode/settings.json": '// Ours\n{ "editor.tabSize": 2, }\n',
    ".yarnrc.yml": "yarnPath: x.js\n",
  });
  const { findings } = JSON.parse((await coop(["fork", "review", "a", "--json"])).stdout);
  expect(findings).toMatchObject([{ rule: "install-setting", path: ".yarnrc.yml" }]);
});
