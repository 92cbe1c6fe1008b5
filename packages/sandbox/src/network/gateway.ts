import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import type { Duplex } from "node:stream";
import { PROXY_PORT } from "../constants.ts";
import { messageOf, SandboxError } from "../error.ts";
import type { Address, BoxContext, Doorway } from "../runtimes/driver.ts";
import type { Cleanup } from "../support/cleanup.ts";
import { lazily } from "../support/lazily.ts";
import { ignore, splice } from "../support/streams.ts";
import type { PublishedPort } from "../types.ts";

/** The host keeps a descriptor or two for each connection, and a box must not be able to use them all up. */
const MOST_CONNECTIONS = 2048;

/** A box that lasts this long has the proxy's code loaded ahead of its first request. */
const PRELOAD_AFTER_MS = 150;

export type ConnectionHandler = (connection: Duplex) => unknown;

/** The host's side of a box's doorway: the proxy, the endpoints, the services and the published ports. */
export async function openGateway(
  context: BoxContext,
  { proxied, hosts }: { proxied: boolean; hosts: ReadonlyMap<string, string> },
) {
  const { options, cleanup } = context;
  const network = options.network ?? {};
  if (Array.isArray(network.allow)) network.allow.forEach((await import("./rules.ts")).parseRule);

  const connections = new Set<Duplex>();
  cleanup.defer(() => {
    for (const connection of connections) connection.destroy();
  });
  const admit = (handle: ConnectionHandler) => async (connection: Duplex) => {
    connections.add(connection.on("error", ignore).on("close", () => connections.delete(connection)));
    try {
      if (connections.size > MOST_CONNECTIONS) connection.destroy();
      else await handle(connection);
    } catch {
      connection.destroy();
    }
  };

  const listeners = new Map<Address, ConnectionHandler>();
  const local = (port: number) => ({ host: "127.0.0.1", port });
  if (proxied) {
    const load = async () => (await import("./proxy.ts")).createProxy(network, cleanup);
    listeners.set(local(PROXY_PORT), onFirstUse(load));
    const preload = setTimeout(() => import("./proxy.ts").catch(ignore), PRELOAD_AFTER_MS).unref();
    cleanup.defer(() => clearTimeout(preload));
  }
  for (const endpoint of network.endpoints ?? []) {
    const load = async () => (await import("./endpoint.ts")).createEndpoint(endpoint, network, cleanup);
    listeners.set(local(endpoint.port), onFirstUse(load));
  }

  for (const service of network.services ?? []) {
    const tunnel = lazily(async () => (await import("../services/tunnel.ts")).tunnelTo(service, context));
    for (const port of service.ports) {
      const address = { host: hosts.get(service.name) ?? "", port };
      listeners.set(address, async (client) => splice(client, await (await tunnel())(port)));
    }
  }

  let doorway: Doorway | undefined;
  const ports: PublishedPort[] = [];
  for (const { boxPort, hostPort } of network.publish ?? []) {
    const enter = admit(async (client) =>
      doorway ? splice(client, await doorway.connect(boxPort)) : client.destroy(),
    );
    ports.push({ boxPort, hostPort: await listenOnHost(hostPort, enter, cleanup) });
  }

  return {
    ports,
    async connect(opened: Doorway): Promise<void> {
      doorway = opened;
      await Promise.all([...listeners].map(([address, handle]) => opened.listen(address, admit(handle))));
    },
  };
}

/** Many boxes never use the network, so what serves a port is loaded at its first connection. */
function onFirstUse(load: () => Promise<ConnectionHandler>): ConnectionHandler {
  const handler = lazily(load);
  return async (connection) => (await handler())(connection);
}

async function listenOnHost(port: number, handle: ConnectionHandler, cleanup: Cleanup): Promise<number> {
  const server = createServer({ allowHalfOpen: true, noDelay: true }, handle);
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    throw new SandboxError("port-in-use", `Port ${port} cannot be published: ${messageOf(error)}.`, {
      hint: "Stop what listens there, or publish another port.",
      cause: error,
    });
  }
  cleanup.defer(() => server.close());
  return (server.on("error", ignore).address() as AddressInfo).port;
}
