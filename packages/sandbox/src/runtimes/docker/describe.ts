import { dirname } from "node:path";
import type Docker from "dockerode";
import { BOX_HOME } from "../../constants.ts";
import { type Account, accountFiles, hostsFile } from "../../files/etc.ts";
import { isWithin } from "../../support/paths.ts";
import { quote } from "../../support/shell.ts";
import type { Engine, Limits } from "../../types.ts";
import { type BoxPlan, CPU_PERIOD, imageOf } from "../driver.ts";
import { type ContainerNetwork, skipsNetworking } from "./network.ts";

/** Podman's init process signals the whole process group only if given a flag, so it runs a second one that has it. */
const PODMAN_INIT = ["/proc/1/exe", "-g", "--"];

/** Describes the box to the engine. */
export function describeBox(
  engine: Engine,
  plan: BoxPlan,
  account: Account,
  network: ContainerNetwork,
): Docker.ContainerCreateOptions {
  return {
    ...network,
    Image: imageOf(plan.options),
    Entrypoint: [...(engine.podman ? PODMAN_INIT : []), ...containerCommand(engine, plan)],
    // The variable has the init process pass a signal to the whole process group, as a terminal would.
    Env: Object.entries({ ...plan.env, TINI_KILL_PROCESS_GROUP: "1" }).map(([name, value]) => `${name}=${value}`),
    User: `${account.uid}:${account.gid}`,
    WorkingDir: plan.cwd,
    Tty: plan.terminal !== undefined,
    HostConfig: {
      ...network.HostConfig,
      ...resources(plan.options.limits),
      Init: true,
      Mounts: mounts(engine, account, plan),
      Tmpfs: emptyHome(engine, account, plan),
    },
  };
}

/** A shell comes first only when there is something for it to do, so an image without one can still run a box. */
function containerCommand({ podman }: Engine, { options, terminal }: BoxPlan): string[] {
  const steps = [];
  if (options.path?.length) steps.push(`PATH=${quote(options.path.join(":"))}:$PATH`);
  // An engine can size a terminal only once the command runs, which is too late for one that asks at once.
  if (terminal) steps.push(`stty cols ${terminal.columns} rows ${terminal.rows} 2>/dev/null`);
  // Podman's init process would not name a missing command, and would end with 1 where a shell ends with 127.
  if (steps.length === 0 && !podman) return [...options.argv];
  return ["/bin/sh", "-c", [...steps, 'exec "$@"'].join("; "), "box", ...options.argv];
}

function resources({ pids, memoryBytes, cpus }: Limits = {}): Docker.HostConfig {
  const cpu = cpus && { CpuPeriod: CPU_PERIOD, CpuQuota: Math.ceil(cpus * CPU_PERIOD) };
  return { PidsLimit: pids, Memory: memoryBytes, MemorySwap: memoryBytes, ...cpu };
}

function mounts(engine: Engine, account: Account, plan: BoxPlan): Docker.MountSettings[] {
  // Podman would copy the host's own.
  const hosts = (engine.podman || skipsNetworking(engine, plan)) && { hosts: hostsFile(plan.hosts) };
  const etc = Object.entries(engine.remote ? {} : { ...accountFiles(account), ...hosts })
    .map(([name, text]) => ({
      source: plan.scratch.file(name, text),
      target: `/etc/${name}`,
      readOnly: true,
      volume: false,
    }))
    .filter(({ target }) => !plan.mounts.some((mount) => isWithin(target, mount.target)));
  return [...etc, ...plan.mounts].map(({ source, target, readOnly, volume }) => ({
    Type: volume ? "volume" : "bind",
    Source: source,
    Target: target,
    ReadOnly: readOnly,
  }));
}

/** The home folder, and the folders in it that lead to mounts: the engine would make those as root. */
function emptyHome(engine: Engine, { uid, gid }: Account, plan: BoxPlan): Record<string, string> {
  const folders = [BOX_HOME];
  for (const { target } of plan.mounts) {
    for (let folder = dirname(target); isWithin(folder, BOX_HOME); folder = dirname(folder)) folders.push(folder);
  }
  const unmounted = folders.filter((folder) => !plan.mounts.some(({ target }) => isWithin(folder, target)));
  // Podman refuses ids here, and has a flag of its own for the container's user.
  const owner = engine.podman ? "U" : `uid=${uid},gid=${gid}`;
  return Object.fromEntries(unmounted.map((folder) => [folder, `exec,${owner},mode=755`]));
}
