import { spawn } from "node:child_process";
import type { Server, Socket } from "node:net";
import type { Readable } from "node:stream";
import { SandboxError } from "../../error.ts";
import { lazily } from "../../support/lazily.ts";
import { findProgram, utilityPath } from "../../support/paths.ts";
import { ignore, readText } from "../../support/streams.ts";
import type { Address, BoxPlan, Doorway } from "../driver.ts";
import { type Entrance, runPrivileged } from "./enter.ts";

/** Makes sockets on request and hands them over. It ends with its channel. */
const SOCKET_MAKER = `
const net = require("node:net");
process.on("disconnect", () => process.exit());
process.on("message", ({ id, listen, port }) => {
  const handOver = () => process.send({ id }, socket, () => listen && socket.close());
  const socket = listen
    ? net.createServer().listen(listen, handOver)
    : net.connect({ port, host: "localhost", autoSelectFamily: true, lookup: loopback }, handOver).pause();
  socket.on("error", (error) => process.send({ id, error: error.code }));
});
function loopback(name, options, done) {
  done(null, [{ address: "127.0.0.1", family: 4 }, { address: "::1", family: 6 }]);
}
`;

/**
 * A socket stays in the network namespace where it was made. So a helper enters the box's, and only that, to make
 * sockets that this process then uses directly. No byte passes through the helper, and the box cannot see it.
 */
export function openDoorway(bwrap: string, pid: number, { hostEnv, cleanup }: BoxPlan): Doorway {
  const nsenter = findProgram("nsenter", utilityPath(hostEnv));
  if (!nsenter) {
    throw new SandboxError("unsupported", "The box's network needs the program nsenter.", {
      hint: "Install util-linux.",
    });
  }
  const enter = [`--target=${pid}`, "--user", "--net", "--preserve-credentials"];
  const helper = spawn(nsenter, [...enter, process.execPath, "-e", SOCKET_MAKER], {
    cwd: "/",
    env: {},
    detached: true,
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  cleanup.defer(() => helper.kill("SIGKILL"));
  const complaints = readText(helper.on("error", ignore).stderr as Readable);

  const waiting = new Map<number, (error: string | undefined, socket?: unknown) => void>();
  let lastId = 0;
  helper.on("message", ({ id, error }: { id: number; error?: string }, socket) => waiting.get(id)?.(error, socket));
  complaints.then((text) => {
    for (const settle of waiting.values()) settle(text || "the box has ended");
  }, ignore);

  function ask<T>(request: { listen: Address } | { port: number }): Promise<T> {
    const id = ++lastId;
    return new Promise<T>((resolve, reject) => {
      waiting.set(id, (error, socket) => (socket ? resolve(socket as T) : reject(new Error(error))));
      helper.send({ id, ...request }, (error) => error && reject(error));
    }).finally(() => waiting.delete(id));
  }

  const halfOpen = (socket: Socket) => Object.assign(socket, { allowHalfOpen: true }).setNoDelay();
  const openLowPorts = lazily(() => allowLowPorts({ bwrap, nsenter, pid }));
  return {
    async listen(address, onConnection) {
      if (address.port < 1024) await openLowPorts();
      const server = await ask<Server>({ listen: address });
      server.on("connection", (socket) => onConnection(halfOpen(socket))).on("error", ignore);
      cleanup.defer(() => server.close());
    },
    connect: async (port) => halfOpen(await ask<Socket>({ port })),
  };
}

/** Lets anyone listen below port 1024 in the box's network namespace, as on Docker. */
async function allowLowPorts(entrance: Entrance): Promise<void> {
  const setting = ["/bin/sh", "-c", "echo 0 >/proc/sys/net/ipv4/ip_unprivileged_port_start"];
  const { ok, complaint } = await runPrivileged(entrance, ["net"], setting);
  if (ok) return;
  throw new SandboxError("unsupported", `A port below 1024 cannot be opened in the box: ${complaint}`, {
    hint: "Have the service listen on a higher port, or use Docker.",
  });
}
