// npm runs this before it packs the checkout, which it also does to install from a git URL. It builds the CLI.
import { lstatSync, mkdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "./lib/paths.js";
import { run } from "./lib/run.js";

// pnpm runs it too, from inside the setup that it would start.
if (process.env.npm_config_user_agent?.startsWith("pnpm/")) process.exit();

const prefix = process.env.npm_config_global_prefix;

// Left in place, these would make every install that the build needs a global one.
for (const name of Object.keys(process.env)) {
  if (/^npm_config_(global|location|prefix|global_prefix|local_prefix|dry_run)$/i.test(name)) delete process.env[name];
}
await run(process.execPath, ["scripts/setup.js", "cli"], { stdio: ["ignore", 2, 2] });

// For a git URL, `npm install --global` puts a link to its temporary clone in place of the folder that already holds
// the package's dependencies. It would then unpack the package through that link and delete the clone.
if (prefix && root.includes("/_cacache/tmp/")) {
  const installed = join(prefix, "lib/node_modules/coop");
  if (lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink() && realpathSync(installed) === root) {
    rmSync(installed);
    mkdirSync(installed);
    const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
    const specs = Object.entries(dependencies).map(([name, version]) => `${name}@${version}`);
    await run("npm", ["install", "--no-save", "--prefix", installed, ...specs], { cwd: installed });
  }
}
