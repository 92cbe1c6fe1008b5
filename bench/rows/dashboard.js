import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromiumPath, launchChromium, linkOf } from "../../packages/dashboard/test/browser.js";
import { coopBin } from "../../scripts/lib/paths.js";
import { withConversation } from "./agents.js";

const baseline = "a 10-file diff";
const noBrowser = { skip: "Chromium is missing: run `npm run setup -- browser`" };

async function forkWithChanges(bench, root, name, files) {
  await bench.coop(root, ["fork", name, "--", "true"]);
  const path = `${root}-forks/${name}`;
  bench.addCommits(path, { commits: 10, files, label: name });
  await bench.settle(path);
}

/** Each side loads the page afresh, and ends once a frame with its content has been painted. */
async function firstPaints(bench, root, { path, content }) {
  const server = spawn(process.execPath, [coopBin, "ui", "--no-open"], { cwd: root, env: bench.env });
  const [link, browser] = await Promise.all([linkOf(server), launchChromium()]);
  const page = await browser.newPage();
  await page.goto(link);
  await page.waitForURL(/\/r\//);
  const home = page.url();

  async function paint(path, content) {
    await page.goto(`${home}/forks/${path}`, { waitUntil: "commit" });
    await page.waitForFunction(
      (selector) => document.querySelector(selector)?.checkVisibility({ visibilityProperty: true }),
      content,
    );
    await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))));
  }
  return {
    ours: () => paint(path, content),
    baseline: () => paint("small/changes", ".diff-code"),
    // The scan that follows one side's paint must not slow the other side down.
    async beforeSide() {
      await page.waitForFunction(() => !document.querySelector(".spinner"));
      await page.goto("about:blank");
    },
    async cleanUp() {
      server.kill();
      await Promise.all([once(server, "exit"), browser.close()]);
    },
  };
}

export default [
  {
    job: "`coop ui`, first paint of a 1,000-file diff",
    baseline,
    target: 3,
    async prepare(bench) {
      if (!chromiumPath) return noBrowser;
      const root = await bench.repository();
      await forkWithChanges(bench, root, "small", 10);
      await forkWithChanges(bench, root, "large", 1000 * bench.scale);
      return firstPaints(bench, root, { path: "large/changes", content: ".diff-code" });
    },
  },
  {
    job: "`coop ui`, first paint of a 2,000-turn transcript",
    baseline,
    target: 3,
    async prepare(bench) {
      if (!chromiumPath) return noBrowser;
      const root = await withConversation(bench);
      for (let file = 0; file < 10; file++) writeFileSync(join(root, `${file}.js`), "export {};\n");
      bench.git(root, "add", "--all");
      bench.git(root, "commit", "--quiet", "--message", "Add sources");
      await forkWithChanges(bench, root, "small", 10);
      return firstPaints(bench, root, { path: "talk", content: ".turn .markdown" });
    },
  },
];
