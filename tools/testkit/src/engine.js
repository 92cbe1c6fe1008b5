// A Docker engine for tests and benchmarks. Plain JavaScript, because the benchmark runs without a compiler.
import { execFile, spawn } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { hasProgram } from "../../../scripts/lib/run.js";
import { baseImage, baseImageArchive } from "./docker-files.js";

// The engine's own network namespace keeps its bridges and firewall rules off the machine, and its containers off the
// internet. It stops, and its folder goes, when the owner ends, however that ends.
const ENGINE = `
cd "$1" || exit
unshare --net sh -c 'ip link set lo up && exec dockerd --data-root "$PWD/data" \
  --exec-root "$PWD/exec" --pidfile "$PWD/pid" --host "unix://$PWD/docker.sock"' >log 2>&1 &
while kill -0 "$2" && kill -0 $!; do sleep 0.2; done 2>/dev/null
kill $! || { touch failed; sleep 5; }
wait
rm -rf --one-file-system "$1"
`;

/** Runs the `docker` program against an engine, and returns its stdout. */
export async function docker(host, ...args) {
  const env = { ...process.env, DOCKER_HOST: host };
  return (await promisify(execFile)("docker", args, { env })).stdout.trimEnd();
}

const succeeds = (promise) => promise.then(() => true).catch(() => false);

/**
 * The engine at DOCKER_HOST, or else one that lasts as long as the process `owner`, with the base image in it.
 * Several processes may ask at once for the same owner. Gives `{ host }`, or `{ problem }` when there can be none.
 */
export async function ensureEngine(owner = process.pid) {
  const dir = join(tmpdir(), `coop-engine-${owner}`);
  if (!hasProgram("docker")) return { problem: "the docker program is not installed" };
  const given = process.env.DOCKER_HOST;
  const answers = given && (await succeeds(docker(given, "version")));
  const host = answers ? given : `unix://${dir}/docker.sock`;
  const hasImage = () => succeeds(docker(host, "image", "inspect", baseImage));
  if (await hasImage()) return { host };

  if (!existsSync(baseImageArchive))
    return { problem: "there is no base image: run `npm run setup -- --tests` as root" };
  if (!answers && (process.getuid() !== 0 || !hasProgram("dockerd"))) {
    return { problem: "no engine answers at DOCKER_HOST, and starting one takes root and dockerd" };
  }
  const load = () => docker(host, "import", "--change", 'CMD ["/bin/sh"]', baseImageArchive, baseImage);
  if (answers) return load().then(() => ({ host }));

  const isFirst = claim(dir);
  const PATH = `${process.env.PATH}:/usr/sbin:/sbin`;
  if (isFirst)
    spawn("sh", ["-c", ENGINE, "sh", dir, owner], { env: { PATH }, detached: true, stdio: "ignore" }).unref();
  while (!(await (isFirst ? succeeds(docker(host, "version")) : hasImage()))) {
    if (!existsSync(dir)) return { problem: "the engine did not start" };
    if (existsSync(join(dir, "failed"))) return { problem: readFileSync(join(dir, "log"), "utf8").slice(-2000) };
    await sleep(500);
  }
  if (isFirst) await load();
  return { host };
}

function claim(dir) {
  try {
    mkdirSync(dir, { mode: 0o711 });
    return true;
  } catch (error) {
    if (error.code === "EEXIST") return false;
    throw error;
  }
}
