import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../lib/paths.js";
import { run } from "../lib/run.js";

const read = (file) => readFileSync(join(root, file), "utf8");
const stampFile = "node_modules/.installed-lockfile";
const stamp = () => createHash("sha256").update(read("pnpm-lock.yaml")).digest("hex");

export default {
  title: "Installing dependencies",
  isDone: () => existsSync(join(root, stampFile)) && read(stampFile) === stamp(),
  async run() {
    const { packageManager } = JSON.parse(read("package.json"));
    // With CI set, pnpm replaces a node_modules that another tool made without stopping to ask.
    await run("npx", ["--yes", packageManager, "install", "--frozen-lockfile", "--prod=false"], {
      env: { CI: "true" },
    });
    writeFileSync(join(root, stampFile), stamp());
  },
};
