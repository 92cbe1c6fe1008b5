import { spawn } from "node:child_process";
import { once } from "node:events";
import { chromiumPath, launchChromium, linkOf } from "../../packages/dashboard/test/browser.js";
import { coopBin } from "../../scripts/lib/paths.js";
import { forkOf, repositoryOf, times, usualTasks, usualWork, withConversation } from "../lib/inputs.js";

const baseline = "a 10-file diff";
const noBrowser = { skip: "Chromium is missing: run `npm run setup -- browser`" };

const forkWithChanges = (bench, root, name, files) => bench.settle(forkOf(bench, root, name, { commits: 10, files }));

async function serve(bench, root) {
  const server = spawn(process.execPath, [coopBin, "ui", "--no-open"], { cwd: root, env: bench.env });
  const stop = () => server.kill() && once(server, "exit");
  return { link: await linkOf(server), stop };
}

/** Each side loads the page afresh, and ends once a frame with its content has been painted. */
async function firstPaints(bench, root, { path, content }) {
  const [{ link, stop }, browser] = await Promise.all([serve(bench, root), launchChromium()]);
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
    cleanUp: () => Promise.all([stop(), browser.close()]),
  };
}

/** A route has no process to start, so it should never be slower than the command that shows the same. */
const route = (path, size, command, prepare) => ({
  job: `\`coop ui\`, \`GET /api${path}\`, ${size}`,
  baseline: `\`coop ${command}\``,
  target: 1,
  runs: 7,
  async prepare(bench) {
    const root = await prepare(bench);
    const { link, stop } = await serve(bench, root);
    const { origin, hash } = new URL(link);
    const headers = { authorization: `Bearer ${hash.replace("#token=", "")}`, connection: "close" };
    return {
      async ours() {
        const response = await fetch(`${origin}/api${path}`, { headers });
        const answer = await response.text();
        if (!response.ok) throw new Error(`${path} answered ${response.status}: ${answer}`);
      },
      baseline: () => bench.coop(root, command.split(" "), { discard: true }),
      cleanUp: stop,
    };
  },
});

async function withWork(bench) {
  const root = await bench.repository();
  await bench.settle(forkOf(bench, root, "work", usualWork(bench)));
  return root;
}

export default [
  route("/forks", "one fork", "fork ls --json", withWork),
  route("/forks/work/diff", "300 files", "fork diff work --stat --json", withWork),
  route("/forks/work/review", "30 commits", "fork review work --json", withWork),
  route("/forks/talk/turns", "2,000 turns", "fork turns talk", withConversation),
  route("/tasks", "5,000 tasks", "tasks ls", (bench) => repositoryOf(bench, usualTasks(bench))),
  {
    job: "`coop ui`, first paint of a 1,000-file diff",
    baseline,
    target: 3,
    runs: 5,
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
    runs: 5,
    async prepare(bench) {
      if (!chromiumPath) return noBrowser;
      const sources = times(10, (n) => [`${n}.js`, "export {};\n"]);
      const root = withConversation(bench, sources);
      await forkWithChanges(bench, root, "small", 10);
      return firstPaints(bench, root, { path: "talk", content: ".turn .markdown" });
    },
  },
];
