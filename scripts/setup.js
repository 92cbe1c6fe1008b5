// Makes a fresh clone ready to use: `node scripts/setup.js [--tests] [STEP…]`. Each file in setup/ is one step, and
// steps run side by side unless one waits for another. Naming steps runs only those, and the ones they wait for.
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { installSystemPackages } from "./lib/system-packages.js";

/**
 * @typedef {object} Step The default export of a file in setup/.
 * @property {boolean} [forTests] Runs only with `--tests`.
 * @property {Record<string, string>} [programs] Programs that must be there first, each with its Debian package.
 * @property {string[]} [after] Steps, by file name, that must finish first.
 * @property {() => boolean | Promise<boolean>} [isDone] A quick check that there is nothing to do.
 * @property {string} [title] Shown when the step takes longer than a moment.
 * @property {() => Promise<unknown>} [run]
 */

const QUIET_MS = 1500;

const { values, positionals } = parseArgs({ options: { tests: { type: "boolean" } }, allowPositionals: true });

/** @type {Map<string, Step>} */
const steps = new Map();
for (const file of readdirSync(new URL("setup", import.meta.url)).filter((name) => name.endsWith(".js"))) {
  steps.set(basename(file, ".js"), (await import(`./setup/${file}`)).default);
}

const everyStep = [...steps.keys()].filter((name) => values.tests || !steps.get(name).forTests);
const chosen = new Set(positionals.length > 0 ? positionals : everyStep);
for (const name of chosen) {
  if (!steps.has(name)) {
    console.error(`There is no setup step "${name}". The steps are: ${[...steps.keys()].join(", ")}.`);
    process.exit(2);
  }
  for (const earlier of steps.get(name).after ?? []) chosen.add(earlier);
}

const systemPackages = installSystemPackages(Object.assign({}, ...[...chosen].map((name) => steps.get(name).programs)));
const started = new Map();

function start(name) {
  if (!started.has(name)) started.set(name, perform(steps.get(name)));
  return started.get(name);
}

/** @param {Step} step */
async function perform(step) {
  await Promise.all([step.programs && systemPackages, ...(step.after ?? []).map(start)]);
  if (!step.run || (await step.isDone?.())) return;
  const announcement = setTimeout(() => console.error(`${step.title}…`), QUIET_MS);
  await step.run().finally(() => clearTimeout(announcement));
}

const results = await Promise.allSettled([...chosen].map(start));
for (const error of new Set(results.filter(({ status }) => status === "rejected").map(({ reason }) => reason))) {
  console.error(`Setup failed: ${error.message}`);
  process.exitCode = 1;
}
