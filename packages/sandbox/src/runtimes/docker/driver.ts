import { stat } from "node:fs";
import { basename, dirname } from "node:path";
import { promisify } from "node:util";
import type Docker from "dockerode";
import { BOX_HOME, BOX_HOSTNAME } from "../../constants.ts";
import { SandboxError } from "../../error.ts";
import { type Account, accountFiles, hostAccount } from "../../files/etc.ts";
import { isWithin } from "../../support/paths.ts";
import { quote } from "../../support/shell.ts";
import { ignore, readLine } from "../../support/streams.ts";
import type { Engine, Limits } from "../../types.ts";
import { type BoxPlan, type BoxProcess, CPU_PERIOD, type Driver, imageOf, KILLED, notEnforced } from "../driver.ts";
import { createContainer } from "./container.ts";
import { ask, connectionTo, engineMessage, hasStatus, open } from "./requests.ts";

/** How the engine words its warning that it has dropped a limit. */
const DROPPED_LIMITS = { pids: /pids/i, memoryBytes: /memory limit/i, cpus: /cpu/i };

export function dockerDriver(engine: Engine): Driver {
  return {
    start: (plan) =>
      start(engine, plan).catch((error) => {
        if (error instanceof SandboxError) throw error;
        throw new SandboxError("start-failed", `Docker could not make the box: ${engineMessage(error)}`, {
          hint: "Check that the engine runs, and that it may mount the box's folders.",
          cause: error,
        });
      }),
  };
}

async function start(engine: Engine, plan: BoxPlan): Promise<BoxProcess> {
  const { options, terminal } = plan;
  const Image = imageOf(options);
  const account = await boxAccount(engine);
  const { network, connected } = await makeNetwork(engine, plan);
  const config: Docker.ContainerCreateOptions = {
    ...network,
    Image,
    Entrypoint: containerCommand(plan),
    // The variable has the init process pass a signal to the whole process group, as a terminal would.
    Env: Object.entries({ ...plan.env, TINI_KILL_PROCESS_GROUP: "1" }).map(([name, value]) => `${name}=${value}`),
    User: `${account.uid}:${account.gid}`,
    WorkingDir: plan.cwd,
    Tty: terminal !== undefined,
    HostConfig: {
      ...network.HostConfig,
      ...resources(options.limits),
      Init: true,
      Mounts: mounts(engine, account, plan),
      Tmpfs: emptyHome(account, plan),
    },
  };
  // The caller's own preparations wait until the engine has something to do.
  let preparing: Promise<unknown> | undefined;
  const prepare = () => {
    preparing ??= Promise.resolve().then(options.beforeCommand);
    preparing.catch(ignore);
    return preparing;
  };
  plan.cleanup.defer(() => preparing?.catch(ignore));
  const [attached] = await Promise.all([
    createContainer(engine, basename(plan.scratch.path), config, plan, prepare),
    connected,
  ]);
  await prepare();
  const { id, stdin, stdout, stderr, drained, warnings } = attached;
  for (const [limit, wording] of Object.entries(DROPPED_LIMITS)) {
    const dropped = options.limits?.[limit as keyof Limits] && warnings.some((warning) => wording.test(warning));
    if (dropped) plan.notices.push(notEnforced(limit, "the engine's kernel does not support it"));
  }
  options.signal?.throwIfAborted();
  const started = ask(engine, `POST /containers/${id}/start`);
  const died = whenDead(engine, id, plan);
  await started;

  const status = ask<{ StatusCode: number }>(engine, `POST /containers/${id}/wait`).then(
    ({ StatusCode }) => StatusCode,
    (error) => (hasStatus(error, 404) ? KILLED : Promise.reject(lostEngine(error))),
  );
  let resized: Promise<unknown> = Promise.resolve();
  return {
    stdin,
    stdout,
    stderr,
    exited: Promise.all([status, drained]).then(([code]) => code),
    stopped: Promise.race([died, status]),
    kill: (signal) => void ask(engine, `POST /containers/${id}/kill`, { query: { signal } }).catch(ignore),
    resize({ columns, rows }) {
      // The engine takes requests in any order, and the last size must be the one that stays.
      const resize = () => ask(engine, `POST /containers/${id}/resize`, { query: { w: columns, h: rows } });
      resized = resized.then(resize).catch(ignore);
    },
  };
}

/**
 * The engine tells of a container's end at once, but answers `wait` only when it has taken the network down too.
 * Never settles if the engine does not tell.
 */
function whenDead(engine: Engine, id: string, { cleanup }: BoxPlan): Promise<void> {
  // Not by name, which the filter takes as a prefix: the relay's name begins with the box's.
  const filters = JSON.stringify({ container: [id], event: ["die"] });
  const watch = async () => {
    const events = await open(engine, "GET /events", { query: { filters } });
    cleanup.defer(() => events.destroy());
    const { Action, Actor } = JSON.parse((await readLine(events.on("error", ignore))) ?? "{}");
    return Action === "die" && Actor.ID === id;
  };
  return new Promise((resolve) => watch().then((dead) => dead && resolve(), ignore));
}

/** A shell comes first only when there is something for it to do, so an image without one can still run a box. */
function containerCommand({ options, terminal }: BoxPlan): string[] {
  const steps = [];
  if (options.path?.length) steps.push(`PATH=${quote(options.path.join(":"))}:$PATH`);
  // An engine can size a terminal only once the command runs, which is too late for one that asks at once.
  if (terminal) steps.push(`stty cols ${terminal.columns} rows ${terminal.rows} 2>/dev/null`);
  return [...(steps.length > 0 ? ["/bin/sh", "-c", `${steps.join("; ")}; exec "$@"`, "box"] : []), ...options.argv];
}

/** A box that needs a doorway shares the network of the relay's container, which must therefore run first. */
async function makeNetwork(engine: Engine, plan: BoxPlan) {
  const ExtraHosts = [[BOX_HOSTNAME, "127.0.0.1"], ...plan.hosts].map((entry) => entry.join(":"));
  const own = { Hostname: BOX_HOSTNAME, HostConfig: { NetworkMode: plan.routed ? "bridge" : "none", ExtraHosts } };
  if (!plan.connect) return { network: own };
  const { startDoorway } = await import("./relay-container.ts");
  const { name, doorway } = await startDoorway(engine, own, plan);
  return { network: { HostConfig: { NetworkMode: `container:${name}` } }, connected: plan.connect(doorway) };
}

interface EngineInfo {
  SecurityOptions?: string[];
  OperatingSystem?: string;
}

/** The account whose files belong to the user on the host. An engine that runs as the user calls that account root. */
async function boxAccount(engine: Engine): Promise<Account> {
  const account = hostAccount();
  if (process.platform !== "linux" || account.uid === 0) return account;
  const { socketPath } = connectionTo(engine);
  // Not statSync: after one on a socket, Node 20 stops following symlinks when it next resolves a module.
  const surelyRootful = socketPath !== undefined && (await promisify(stat)(socketPath)).uid !== account.uid;
  if (surelyRootful) return account;
  const { SecurityOptions, OperatingSystem } = await ask<EngineInfo>(engine, "GET /info");
  return SecurityOptions?.includes("name=rootless") || OperatingSystem === "Docker Desktop"
    ? { uid: 0, gid: 0 }
    : account;
}

function resources({ pids, memoryBytes, cpus }: Limits = {}): Docker.HostConfig {
  const cpu = cpus && { CpuPeriod: CPU_PERIOD, CpuQuota: Math.ceil(cpus * CPU_PERIOD) };
  return { PidsLimit: pids, Memory: memoryBytes, MemorySwap: memoryBytes, ...cpu };
}

function mounts(engine: Engine, account: Account, plan: BoxPlan): Docker.MountSettings[] {
  const accounts = Object.entries(engine.remote ? {} : accountFiles(account))
    .map(([name, text]) => ({
      source: plan.scratch.file(name, text),
      target: `/etc/${name}`,
      readOnly: true,
      volume: false,
    }))
    .filter(({ target }) => !plan.mounts.some((mount) => isWithin(target, mount.target)));
  return [...accounts, ...plan.mounts].map(({ source, target, readOnly, volume }) => ({
    Type: volume ? "volume" : "bind",
    Source: source,
    Target: target,
    ReadOnly: readOnly,
  }));
}

/** The home folder, and the folders in it that lead to mounts: the engine would make those as root. */
function emptyHome({ uid, gid }: Account, plan: BoxPlan): Record<string, string> {
  const folders = [BOX_HOME];
  for (const { target } of plan.mounts) {
    for (let folder = dirname(target); isWithin(folder, BOX_HOME); folder = dirname(folder)) folders.push(folder);
  }
  const unmounted = folders.filter((folder) => !plan.mounts.some(({ target }) => isWithin(folder, target)));
  return Object.fromEntries(unmounted.map((folder) => [folder, `exec,uid=${uid},gid=${gid},mode=755`]));
}

function lostEngine(cause: unknown): SandboxError {
  return new SandboxError(
    "engine-unreachable",
    `The engine stopped answering while the box ran: ${engineMessage(cause)}`,
    {
      hint: "Start Docker again, then run the command again.",
      cause,
    },
  );
}
