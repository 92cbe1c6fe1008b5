import { spawn } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import type { Duplex, Readable } from "node:stream";
import { SandboxError } from "../../error.ts";
import { findProgram, searchPath } from "../../support/paths.ts";
import { ignore, readText } from "../../support/streams.ts";
import type { Environment } from "../../types.ts";
import type { BoxPlan } from "../driver.ts";

/** Where the box sends DNS queries. They are passed on to the host's resolver. */
export const DNS_ADDRESS = "10.0.2.3";

// Both make a network device in the box and carry its traffic over the host's sockets. Their options close the host's
// loopback, which each opens by default. Both write to descriptor 3 when ready, and end when their stdin closes.
const ROUTERS = {
  slirp4netns: (program: string, pid: number) => [
    program,
    ...["--configure", "--mtu=65520", "--disable-host-loopback", "--ready-fd=3", "--exit-fd=0", String(pid), "tap0"],
  ],
  pasta: (program: string, pid: number) => [
    ...["/bin/sh", "-c", '{ read -r _ <&4; kill -KILL 0; } 3>&- 2>&- & exec "$@"', "sh", program],
    ...["--foreground", "--quiet", "--config-net", "--no-map-gw", "--dns-forward", DNS_ADDRESS],
    ...["-t", "none", "-u", "none", "-T", "none", "-U", "none", "--pid", "/dev/fd/3", String(pid)],
  ],
};

function findRouter(hostEnv: Environment) {
  for (const [name, command] of Object.entries(ROUTERS)) {
    const program = findProgram(name, searchPath(hostEnv));
    if (program) return { name, command: (pid: number) => command(program, pid) };
  }
  return undefined;
}

export function whyNoRoute(hostEnv: Environment): string | undefined {
  if (!findRouter(hostEnv)) return "neither slirp4netns nor pasta is installed";
  try {
    closeSync(openSync("/dev/net/tun", "r+"));
    return undefined;
  } catch {
    return "this user may not open /dev/net/tun";
  }
}

/** Gives the network namespace of a process a route to the outside. */
export async function addRoute(pid: number, { hostEnv, cleanup }: BoxPlan): Promise<void> {
  const router = findRouter(hostEnv);
  const [program = "", ...args] = router?.command(pid) ?? [];
  const child = spawn(program, args, { env: {}, detached: true, stdio: ["pipe", "ignore", "pipe", "pipe"] });
  cleanup.defer(() => child.stdin?.destroy());
  const complaints = readText(child.on("error", ignore).stderr as Readable);
  const ready = child.stdio[3] as Duplex;
  if (await new Promise((resolve) => ready.once("data", resolve).once("close", () => resolve(false)))) return;
  throw new SandboxError("start-failed", `${router?.name} could not connect the box: ${(await complaints).trim()}`, {
    hint: "Use filtered egress, which does not need it.",
  });
}
