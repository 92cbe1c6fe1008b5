import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, statSync, symlinkSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { baseImage, docker, dockerAvailable, dockerHost } from "@coop/testkit/runtimes";
import { scratchDir, writeFiles } from "@coop/testkit/scratch";
import { describe, expect, onTestFinished, test } from "vitest";
import { buildImage, findRuntime, inspectImage, inspectVolume } from "../src/index.ts";
import { boxesOn, caller, isRoot, launch, serve, workspace } from "./support/boxes.ts";

const { optionsFor, run, output } = boxesOn("docker");
const runtime = { name: "docker", engine: { host: dockerHost, remote: false } };

describe("finding a runtime", () => {
  const deadEngine = () => `unix://${scratchDir()}/docker.sock`;

  test("auto takes an engine that answers, else bubblewrap, else says how to get one", async () => {
    const host = `tcp://${(await serve()).address}`;
    const { PATH } = process.env;
    expect(await findRuntime("auto", { PATH, DOCKER_HOST: host })).toEqual({
      name: "docker",
      engine: { host, remote: false },
    });
    expect(await findRuntime("auto", { PATH, DOCKER_HOST: deadEngine() })).toMatchObject({ name: "bubblewrap" });
    await expect(findRuntime("auto", { PATH: scratchDir(), DOCKER_HOST: deadEngine() })).rejects.toMatchObject({
      code: "no-runtime",
      hint: expect.stringContaining("apt install bubblewrap"),
    });
  });

  test("docker, asked for by name, never becomes another runtime", async () => {
    for (const DOCKER_HOST of [deadEngine(), "ssh://me@engine.test"]) {
      await expect(findRuntime("docker", { PATH: process.env.PATH, DOCKER_HOST })).rejects.toMatchObject({
        code: "engine-unreachable",
        message: expect.stringContaining(DOCKER_HOST),
      });
    }
  });

  test("follows the Docker context, unless DOCKER_HOST is set", async () => {
    const HOME = scratchDir();
    const hosts = {};
    for (const name of ["current", "chosen", "direct"]) {
      hosts[name] = `tcp://${(await serve()).address}`;
      const meta = `.docker/contexts/meta/${createHash("sha256").update(name).digest("hex")}/meta.json`;
      writeFiles(HOME, { [meta]: JSON.stringify({ Name: name, Endpoints: { docker: { Host: hosts[name] } } }) });
    }
    writeFiles(HOME, { ".docker/config.json": '{"currentContext": "current"}' });
    const hostFor = async (env) => (await findRuntime("docker", { HOME, ...env })).engine.host;
    expect(await hostFor({})).toBe(hosts.current);
    expect(await hostFor({ DOCKER_CONTEXT: "chosen" })).toBe(hosts.chosen);
    expect(await hostFor({ DOCKER_HOST: hosts.direct })).toBe(hosts.direct);
    await expect(hostFor({ DOCKER_CONTEXT: "gone" })).rejects.toThrow('no Docker context "gone"');
  });
});

describe.runIf(dockerAvailable())("on Docker", () => {
  function uniqueName(kind) {
    const name = `coop-test-${randomUUID()}`;
    onTestFinished(() => docker(kind, "rm", "--force", name).catch(() => {}));
    return name;
  }

  test("a missing image is named, and never pulled", async () => {
    for (const egress of ["none", "filtered"]) {
      await expect(run("true", { image: "no-such-image", network: { egress } })).rejects.toMatchObject({
        code: "image-missing",
      });
    }
    expect(await inspectImage(runtime, "no-such-image")).toBeUndefined();
  });

  test("builds an image without hidden or ignored files, and its user and entry point change nothing", async () => {
    const { dir } = workspace({
      kept: "kept",
      ".env": "SECRET",
      "logs/a": "",
      "logs/wanted": "",
      ".dockerignore": "logs\r\n!logs/wanted\r\n",
    });
    symlinkSync(join(dir, ".env"), join(dir, "link"));
    const tag = uniqueName("image");
    const lines = [];
    const dockerfile = 'ARG BASE\nFROM $BASE\nCOPY . /copied\nUSER 77\nENTRYPOINT ["false"]';
    const settings = {
      buildArgs: { BASE: baseImage },
      labels: { made: "here" },
      onProgress: (line) => lines.push(line),
    };
    await buildImage(runtime, { tag, dockerfile, context: dir, hidden: [join(dir, ".env")], ...settings });

    expect(lines).toContainEqual(expect.stringContaining("COPY . /copied"));
    expect(await inspectImage(runtime, tag)).toEqual({
      id: expect.stringMatching(/^sha256:/),
      labels: { made: "here" },
    });
    const listing = await output("id -u; cd /copied; find . -type f | sort", { image: tag });
    expect(listing).toBe(`${process.getuid()}\n./kept\n./logs/wanted`);
  });

  test.each([
    [`FROM ${baseImage}\nRUN echo the reason && false`, "the reason"],
    ["FORM nothing", "FORM"],
  ])("a build that fails says why", async (dockerfile, reason) => {
    const tag = uniqueName("image");
    await expect(buildImage(runtime, { tag, dockerfile })).rejects.toMatchObject({
      code: "build-failed",
      message: expect.stringContaining(reason),
    });
    expect(await inspectImage(runtime, tag)).toBeUndefined();
  });

  test("an image without Node.js is filtered through the relay's image", async () => {
    const image = uniqueName("image");
    await buildImage(runtime, { tag: image, dockerfile: `FROM ${baseImage}\nRUN rm /usr/local/bin/node` });
    const { url, address } = await serve();
    const options = { image, network: { egress: "filtered", allow: [address] } };
    await expect(run("true", options)).rejects.toMatchObject({
      code: "start-failed",
      hint: expect.stringContaining("relayImage"),
    });
    expect(await output(`curl -s --noproxy '' ${url}`, { ...options, relayImage: baseImage })).toBe("hello");
  });

  test("inspects and mounts a volume", async () => {
    const { dir } = workspace({ note: "from the volume" });
    const name = uniqueName("volume");
    expect(await inspectVolume(runtime.engine, name)).toBeUndefined();
    await docker("volume", "create", "-o", "type=none", "-o", "o=bind", "-o", `device=${dir}`, name);
    expect(await inspectVolume(runtime.engine, name)).toMatchObject({
      driver: "local",
      options: { device: dir },
      labels: {},
    });
    expect(await output("cat /data/note", { mounts: [{ source: name, target: "/data", volume: true }] })).toBe(
      "from the volume",
    );
  });

  test("only open egress reaches another machine without the proxy", async () => {
    const name = uniqueName("container");
    await docker(
      "run",
      "-d",
      "--name",
      name,
      baseImage,
      "node",
      "-e",
      'http.createServer((_, reply) => reply.end("hello")).listen(8000)',
    );
    const address = await docker("inspect", "-f", "{{.NetworkSettings.Networks.bridge.IPAddress}}", name);
    const attempt = `curl -s --noproxy '*' http://${address}:8000`;
    expect(await output(`until ${attempt}; do sleep 0.1; done`, { network: { egress: "open" } })).toBe("hello");
    expect(await output(attempt, { network: { egress: "filtered", allow: [address] } })).toBe("");
  });

  test("allows new privileges when asked to", async () => {
    expect(await output("grep NoNewPrivs /proc/self/status", { noNewPrivileges: false })).toBe("NoNewPrivs:\t0");
  });

  test.runIf(isRoot && dockerHost.startsWith("unix:"))(
    "an ordinary user, over TCP, is themselves in the box",
    async () => {
      const USER = 4321;
      const { dir, mounted } = workspace({ "config/.env": "SECRET" });
      chownSync(dir, USER, USER);
      const forwarder = createServer({ allowHalfOpen: true }, (client) => {
        const engine = connect({ path: dockerHost.slice("unix://".length), allowHalfOpen: true });
        client
          .on("error", () => {})
          .pipe(engine.on("error", () => {}))
          .pipe(client);
      });
      onTestFinished(() => void forwarder.close());
      await once(forwarder.listen(0, "127.0.0.1"), "listening");

      const hostEnv = { DOCKER_HOST: `tcp://127.0.0.1:${forwarder.address().port}` };
      const mounts = [...mounted.mounts, { source: scratchDir(), target: "/home/coop/.cache/tool" }];
      // Over TCP the relay has no socket to the host, as on Docker Desktop.
      const { url, address } = await serve();
      const script = `touch made ~/.cache/other && cat config/.env && id -un && curl -s --noproxy '' ${url}`;
      const options = optionsFor(script, {
        network: { egress: "filtered", allow: [address] },
        ...mounted,
        mounts,
        hostEnv,
        hidden: [join(dir, "config/.env")],
      });
      expect(await launch(caller(options), { uid: USER, gid: USER }).done).toEqual({
        code: 0,
        stdout: "coop\nhello",
        stderr: "",
      });
      expect(statSync(join(dir, "made"))).toMatchObject({ uid: USER, gid: USER });
    },
  );
});
