import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { root } from "../../scripts/lib/paths.js";
import { baseImage } from "../../tools/testkit/src/docker-files.js";
import { ensureEngine } from "../../tools/testkit/src/engine.js";

const BYTES = 2 ** 30;

const SERVER = `
const block = Buffer.alloc(2 ** 20);
const blocks = function* () { for (let sent = 0; sent < ${BYTES}; sent += block.length) yield block; };
http.createServer((_, reply) => stream.Readable.from(blocks()).pipe(reply.writeHead(200, { "content-length": ${BYTES} })))
  .listen(0, "127.0.0.1", function () { console.log(this.address().port); });
`;

const WAYS = { "a tunnel, as HTTPS goes": ["--proxytunnel"], "plain HTTP": [] };

/** The download runs in a box, and the time includes making that box. */
const download = (runtime, way, limits) => ({
  job: `1 GB download through the proxy (${way}), on ${runtime === "docker" ? "Docker" : runtime}`,
  baseline: "`curl` straight from the server",
  runs: 3,
  ...limits,
  async prepare(bench) {
    const engine = runtime === "docker" ? await ensureEngine() : {};
    if (engine.problem) return { skip: engine.problem };
    const server = spawn(process.execPath, ["-e", SERVER], { stdio: ["ignore", "pipe", "inherit"] });
    const address = `127.0.0.1:${Number((await once(server.stdout, "data"))[0])}`;
    const curl = ["curl", "--silent", "--fail", "--output", "/dev/null", "--noproxy", "", `http://${address}/`];
    const options = {
      runtime,
      image: baseImage,
      hostEnv: { PATH: bench.env.PATH, DOCKER_HOST: engine.host },
      argv: [...curl, ...WAYS[way]],
      network: { egress: "filtered", allow: [address] },
    };
    const library = JSON.stringify(join(root, "packages/sandbox/dist/index.js"));
    const program = `import(${library}).then(({ runBox }) => runBox(${JSON.stringify(options)})).then(({ code }) => process.exitCode = code)`;
    return {
      ours: () => bench.run(bench.dir, [process.execPath, "-e", program]),
      baseline: () => bench.run(bench.dir, curl),
      cleanUp: () => server.kill(),
    };
  },
});

const [tunnel, plain] = Object.keys(WAYS);

export default [
  download("bubblewrap", tunnel, { target: 4, maxMegabytes: 200 }),
  download("bubblewrap", plain, { target: 4, maxMegabytes: 200 }),
  download("docker", tunnel, { maxMegabytes: 200 }),
];
