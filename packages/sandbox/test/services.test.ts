import { randomUUID } from "node:crypto";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { baseImage, docker, dockerAvailable, dockerHost, onEachRuntime, pathWithCompose } from "@coop/testkit/runtimes";
import { scratchDir } from "@coop/testkit/scratch";
import { describe, expect, onTestFinished, test } from "vitest";
import { listServices, startServices, stopServices } from "../src/index.ts";
import { boxesOn, eventually, workspace } from "./support/boxes.ts";

const PATH = pathWithCompose();
const engine = { host: dockerHost, remote: false };

/** A service that answers on a port with the value of a JavaScript expression, and is healthy once it does. */
const web = (port, reply) => ({
  image: baseImage,
  init: true,
  expose: [port],
  command: ["node", "-e", `http.createServer((_, reply) => reply.end(${reply})).listen(${port})`],
  healthcheck: { test: `curl -s localhost:${port}`, interval: "500ms", retries: 200 },
});

function stack(model, files = {}) {
  const { dir } = workspace({
    ".agent/compose.yml": typeof model === "string" ? model : JSON.stringify(model),
    ...files,
  });
  const name = `coop-test-${randomUUID()}`;
  onTestFinished(() => stopServices(engine, name, { removeVolumes: true }));
  const file = join(dir, ".agent/compose.yml");
  const up = (more = {}) =>
    startServices({ engine, name, file, projectDir: dir, hostEnv: { PATH, TOKEN: "for-the-host" }, ...more });
  const made = (kind) => docker(kind, "ls", "-q", "--filter", `label=com.docker.compose.project=${name}`);
  return { dir, name, up, made };
}

/** Starts a server on the engine's own machine, the first stop on any way out, and returns its port. */
async function serverOnEngineHost() {
  const server =
    'http.createServer((_, reply) => reply.end("outside")).listen(0, function () { console.log(this.address().port) })';
  const id = await docker("run", "-d", "--network", "host", baseImage, "node", "-e", server);
  onTestFinished(() => docker("rm", "--force", id));
  return eventually(() => docker("logs", id));
}

describe.runIf(PATH && dockerAvailable())("services", () => {
  onEachRuntime(({ name }) => {
    test("are reached by name from a box that has no other network", async () => {
      const site = { ...web(80, 'fs.readFileSync("/site/page")'), volumes: ["../site:/site:ro"] };
      const api = {
        ...web(80, "process.env.PRICE + process.env.TOKEN"),
        environment: { PRICE: "$$5", TOKEN: "$TOKEN" },
      };
      const services = await stack({ services: { site, api } }, { "site/page": "page " }).up();
      expect(services).toMatchObject([
        { name: "api", ports: [80] },
        { name: "site", ports: [80] },
      ]);

      const { output } = boxesOn(name);
      expect(await output("curl -s site api", { network: { egress: "filtered", services } })).toBe("page $5");
    });
  });

  test("have no way out unless they are given one, and stop without losing their data", async () => {
    const { name, up, made } = stack({
      services: { db: { ...web(8000, '"hello"'), volumes: ["data:/data"] } },
      volumes: { data: null },
    });
    const outside = await serverOnEngineHost();
    async function reachesOut([{ container }]) {
      const gateway = await docker("network", "inspect", "-f", "{{(index .IPAM.Config 0).Gateway}}", `${name}_default`);
      const attempt = `[ -z "${gateway}" ] || curl -s -m 2 ${gateway}:${outside} || true`;
      return (await docker("exec", container, "sh", "-c", attempt)) === "outside";
    }
    const closed = await up();
    expect(await reachesOut(closed)).toBe(false);
    await docker("exec", closed[0].container, "touch", "/data/kept");

    const opened = await up({ internet: true });
    expect(await reachesOut(opened)).toBe(true);
    expect(await docker("exec", opened[0].container, "ls", "/data")).toBe("kept");
    expect(await reachesOut(await up())).toBe(false);

    await stopServices(engine, name);
    expect([await listServices(engine, name), await made("network")]).toEqual([[], ""]);
    expect(await made("volume")).toBe(`${name}_data`);
    await stopServices(engine, name, { removeVolumes: true });
    expect(await made("volume")).toBe("");
  });

  test.each([
    [
      "a merge key",
      "x-base: &base { privileged: true }\nservices: { db: { <<: *base, image: IMAGE } }",
      "services.db.privileged",
    ],
    [
      "a variable's default",
      "services: { db: { image: IMAGE, volumes: ['$" + "{NOTHING:-OUTSIDE}:/out'] } }",
      "outside the project",
    ],
    ["lines that end in CR", "services:\r  db:\r    image: IMAGE\r    privileged: true\r", "services.db.privileged"],
    ["a symlink", "services: { db: { image: IMAGE, volumes: ['../link/new:/out'] } }", "outside the project"],
    [
      "a symlink to nowhere",
      "services: { db: { image: IMAGE, volumes: ['../dangling:/out'] } }",
      "outside the project",
    ],
    ["a folder with a hidden file", "services: { db: { image: IMAGE, volumes: ['..:/app'] } }", "hidden"],
  ])("cannot leave the safe subset through %s", async (_way, yaml, reason) => {
    const outside = scratchDir();
    const { dir, up, made } = stack(yaml.replace("IMAGE", baseImage).replace("OUTSIDE", outside), { ".env": "SECRET" });
    symlinkSync(outside, join(dir, "link"));
    symlinkSync(join(outside, "later"), join(dir, "dangling"));
    await expect(up({ hidden: [join(dir, ".env")] })).rejects.toMatchObject({
      code: "unsafe-services",
      message: expect.stringContaining(reason),
    });
    expect(await made("network")).toBe("");
  });

  test.each([
    ["services: [", "compose.yml"],
    ["services: { db: { command: x } }", "image"],
  ])("a broken file is explained: %s", async (yaml, reason) => {
    await expect(stack(yaml).up()).rejects.toMatchObject({
      code: "services-failed",
      message: expect.stringContaining(reason),
    });
  });
});
