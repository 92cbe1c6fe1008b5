import { once } from "node:events";
import { linkSync, mkdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { basename, join } from "node:path";
import { docker, onEachRuntime } from "@coop/testkit/runtimes";
import { writeFiles } from "@coop/testkit/scratch";
import { expect, onTestFinished, test } from "vitest";
import { boxProject, loopbackServer } from "./support.ts";

const withMount = (source) => ({ env: { COOP_RUN_ARGS: `-v ${source}:/extra` } });
const refused = (why) => ({
  code: 1,
  stdout: "",
  stderr: expect.stringMatching(new RegExp(`isolated fork cannot use .*${why}`)),
});
const LIST = ["--", "ls", "/extra"];

test("an isolated fork refuses every path to the parent, where an ordinary fork takes it", async () => {
  const { coop, coopOk, repo, dir, json } = boxProject({ "src/a.txt": "a\n" });
  symlinkSync(repo.path, join(dir, "alias"));
  mkdirSync(join(dir, "linked/deep"), { recursive: true });
  linkSync(join(repo.path, ".git/config"), join(dir, "linked/deep/notes"));
  const sources = [repo.path, `${repo.path}/src`, `${repo.path}/.git/objects`, dir, `${dir}/alias`, `${dir}/linked`];

  for (const source of sources) {
    expect(await coop(["fork", "a", "--isolated", ...LIST], withMount(source))).toMatchObject(refused("parent"));
  }
  expect((await json(["fork", "ls"])).forks).toEqual([]);
  expect((await coopOk(["fork", "b", ...LIST], withMount(repo.path))).stdout).toBe("src\n");
});

test("it takes a separate folder, and is inspected again on re-entry and for its gate", async () => {
  const { coop, coopOk, repo, dir } = boxProject();
  writeFiles(dir, { "data/d.txt": "" });
  expect((await coopOk(["fork", "a", "--isolated", ...LIST], withMount(`${dir}/data`))).stdout).toBe("d.txt\n");
  await coopOk(["fork", "a", "--", "sh", "-c", "touch b && git add b && git commit -qm B"]);

  for (const way of [LIST, ["--loop", "-d"], ["acp"]]) {
    const env = { ...withMount(repo.path).env, COOP_CLAUDE_CMD: "true" };
    expect(await coop(["fork", "a", ...way], { env })).toMatchObject(refused("parent"));
  }
  const env = { ...withMount(repo.path).env, COOP_GATE: "true" };
  expect(await coop(["fork", "merge", "a", "--yes"], { env })).toMatchObject({
    code: 1,
    stderr: refused("parent").stderr,
  });
});

test("git storage outside the checkout is guarded too", async () => {
  const { coop, repo, dir } = boxProject();
  repo.git("worktree", "add", "../linked");
  repo.git("clone", "--shared", ".", "../borrower");
  for (const cwd of [join(dir, "linked"), join(dir, "borrower")]) {
    const outcome = await coop(["fork", "a", "--isolated", ...LIST], { ...withMount(`${repo.path}/.git`), cwd });
    expect(outcome).toMatchObject(refused("parent"));
  }
});

test("a socket cannot be inspected", async () => {
  const { coop, dir } = boxProject();
  mkdirSync(join(dir, "run"));
  const server = createServer().listen(join(dir, "run/own.sock"));
  onTestFinished(() => void server.close());
  await once(server, "listening");
  expect(await coop(["fork", "a", "--isolated", ...LIST], withMount(`${dir}/run`))).toMatchObject(refused("socket"));
});

onEachRuntime(({ name, env }) => {
  test.runIf(name === "docker")("a volume that is bound to the parent is refused", async () => {
    const { coop, coopOk, repo, dir } = boxProject(undefined, env);
    const [bound, unused] = [`${basename(dir)}-bound`, `${basename(dir)}-new`];
    await docker("volume", "create", "-o", "type=none", "-o", "o=bind", "-o", `device=${repo.path}`, bound);
    onTestFinished(() => docker("volume", "rm", "--force", bound, unused));

    expect(await coop(["fork", "a", "--isolated", ...LIST], withMount(bound))).toMatchObject(refused("driver"));
    expect((await coopOk(["fork", "a", "--isolated", ...LIST], withMount(unused))).stdout).toBe("");
    expect((await coopOk(["fork", "b", ...LIST], withMount(bound))).stdout).toBe("README.md\n");
  });
});

test("a remote engine, a custom volume driver and a volume that only the engine can read are refused", async () => {
  const { coop, dir } = boxProject();
  const engine = await loopbackServer(({ url }, response) => {
    const Driver = url.includes("plugged") ? "sshfs" : "local";
    response.end(JSON.stringify({ Driver, Mountpoint: join(dir, "on-the-engine") }));
  });
  const attempt = (host, volume) =>
    coop(["fork", "a", "--isolated", ...LIST], {
      env: { ...withMount(volume).env, COOP_RUNTIME: "docker", DOCKER_HOST: `tcp://${host}:${engine.port}` },
    });
  expect(await attempt("127.0.0.1", "plugged")).toMatchObject(refused("sshfs"));
  expect(await attempt("127.0.0.1", "plain")).toMatchObject(refused("cannot inspect"));
  // coop takes this short spelling of the loopback address for another machine's name.
  expect(await attempt("127.1", "plain")).toMatchObject(refused("remote engine"));
});

test("a dependency cache that lies in the parent is refused", async () => {
  const { coop, repo } = boxProject();
  const env = { XDG_CACHE_HOME: join(repo.path, ".git/cache") };
  expect(await coop(["fork", "a", "--isolated", "--", "true"], { env })).toMatchObject(refused("parent"));
});
