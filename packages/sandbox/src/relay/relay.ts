import type * as Net from "node:net";
import { Duplex } from "node:stream";
import { connectFast } from "../network/fast-socket.ts";
import type { Doorway } from "../runtimes/driver.ts";
import { splice } from "../support/streams.ts";
import { readFrames } from "./frames.ts";
import { type Link, type Multiplexing, multiplex } from "./multiplex.ts";

/** Where the relay may find a Unix socket to the host, named `<host>-<port>`, for an address that it listens on. */
export const SHORTCUTS_DIR = "/coop-shortcuts";

/** What runs at the far end. Uses nothing from outside itself, because the relay is made from its text. */
function serve(
  net: typeof Net,
  { start, join, connect }: { start: typeof multiplex; join: typeof splice; connect: typeof connectFast },
  link: Omit<Multiplexing, "accept">,
  shortcuts: string,
): void {
  const options = { allowHalfOpen: true, noDelay: true };
  const open = start({
    ...link,
    accept: (request, channel) =>
      new Promise((resolve, reject) => {
        const [verb, host, digits] = request.split(" ");
        const port = Number(digits);
        const shortcut = (client: Net.Socket) =>
          new Promise<Duplex>((connected, failed) => {
            const address = { path: `${shortcuts}/${host}-${port}`, allowHalfOpen: true };
            const socket = connect(net.connect, address, () => client.writableLength !== 0);
            socket.on("connect", () => connected(socket)).on("error", failed);
          });
        const announce = (socket: Net.Socket) =>
          shortcut(socket)
            .catch(() => open(`${host} ${port}`))
            .then(
              (accepted) => join(socket, accepted),
              () => socket.destroy(),
            );
        if (verb === "listen") {
          const server = net.createServer(options, (socket) => announce(socket.on("error", () => {})));
          server.on("error", reject).listen(port, host, resolve);
        } else {
          const socket = net.connect({ ...options, host, port }).on("error", reject);
          socket.on("connect", () => resolve(join(socket, channel)));
        }
      }),
  });
}

/**
 * A command that carries connections over its stdin and stdout, and ends when its stdin does. It needs no socket shared
 * with the host and no port on the host, so it works through Docker Desktop and behind any firewall.
 */
export const RELAY_COMMAND = [
  "node",
  "-e",
  `process.stdin.on("close", () => process.exit());
  (${serve})(require("node:net"), { start: ${multiplex}, join: ${splice}, connect: ${connectFast} }, {
    input: process.stdin, output: process.stdout, side: 1, Duplex: require("node:stream").Duplex, readFrames: ${readFrames},
  }, "${SHORTCUTS_DIR}");`,
];

export interface Relay extends Doorway {
  connect(port: number, host?: string): Promise<Duplex>;
}

/** The host's end of a link to `RELAY_COMMAND`. */
export function connectRelay(link: Link): Relay {
  const listeners = new Map<string, (connection: Duplex) => void>();
  const open = multiplex({
    ...link,
    side: 0,
    Duplex,
    readFrames,
    async accept(address, channel) {
      const listener = listeners.get(address);
      if (!listener) throw new Error("Nothing listens there.");
      listener(asSocket(channel));
    },
  });
  return {
    async listen({ host, port }, onConnection) {
      listeners.set(`${host} ${port}`, onConnection);
      await open(`listen ${host} ${port}`);
    },
    connect: (port, host) =>
      host
        ? open(`connect ${host} ${port}`)
        : open(`connect 127.0.0.1 ${port}`).catch(() => open(`connect ::1 ${port}`)),
  };
}

/** Adds the little that HTTP servers ask of a socket beyond its streams. */
function asSocket(channel: Duplex): Duplex {
  Object.defineProperty(channel, "readyState", { get: () => (channel.writable ? "open" : "closed") });
  return Object.assign(channel, { remoteAddress: "127.0.0.1", setTimeout: () => channel });
}
