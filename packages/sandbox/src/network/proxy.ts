import type { lookup } from "node:dns";
import { once } from "node:events";
import { Agent } from "node:http";
import type { Duplex } from "node:stream";
import { Socks5Server } from "@pondwader/socks5-server";
import { RequestError, Server } from "proxy-chain";
import type { Cleanup } from "../support/cleanup.ts";
import { ignore, splice } from "../support/streams.ts";
import type { DenialReason, NetworkOptions } from "../types.ts";
import { decideEgress } from "./decide.ts";
import type { ConnectionHandler } from "./gateway.ts";
import { dial, pinnedLookup, proxyFor } from "./outbound.ts";
import { formatHost, normalizeHost } from "./rules.ts";

const SOCKS_VERSION = 5;

const DENIALS: Record<DenialReason, string> = {
  "not-allowed": "is not on the box's allow list",
  "private-address": "is a private address that is not on the box's allow list",
  "invalid-host": "is not a valid host",
};

/** The box's proxy. It speaks HTTP, CONNECT and SOCKS5 on one port, and asks one question of each request. */
export function createProxy(network: NetworkOptions, cleanup: Cleanup): ConnectionHandler {
  // An agent of the box's own: a shared one would hand it connections that were opened under other rules.
  const httpAgent = new Agent({ keepAlive: true });
  cleanup.defer(() => httpAgent.destroy());
  const web = new Server({
    authRealm: "coop",
    async prepareRequestFunction({ hostname, port, request }) {
      const route = await authorize(hostname, port, network);
      if (!route.proxy) return { dnsLookup: route.lookup as typeof lookup, httpAgent };
      // A company proxy reads the target for itself, so it gets the spelling that was checked.
      const target = formatHost(route.host, port);
      const url = request.method === "CONNECT" ? undefined : new URL(request.url ?? "");
      request.url = url ? `http://${target}${url.pathname}${url.search}` : target;
      return { upstreamProxyUrl: route.proxy.href, httpAgent };
    },
  });

  const socks = new Socks5Server().setConnectionHandler(async ({ socket, destAddress, destPort }, reply) => {
    try {
      // The library resumes the socket after this call, and would drop what a client sends early.
      queueMicrotask(() => socket.pause());
      const route = await authorize(destAddress, destPort, network);
      const server = await dial(route.host, destPort, route);
      reply("REQUEST_GRANTED");
      splice(socket, server);
    } catch (error) {
      reply(error instanceof RequestError ? "CONNECTION_NOT_ALLOWED" : "HOST_UNREACHABLE");
    }
  });

  return async (connection) => {
    if ((await firstByte(connection)) === SOCKS_VERSION) return socks._handleConnection(connection.on("error", ignore));
    return web.server.emit("connection", connection);
  };
}

/** Reports the decision, and returns how to reach the host or throws the refusal that the box will read. */
async function authorize(name: string, port: number, network: NetworkOptions) {
  const { egress, allow = [], onRequest } = network;
  const rules = egress === "open" ? "open" : typeof allow === "function" ? await allow() : allow;
  const decision = await decideEgress({ host: name, port, allow: rules });
  const host = normalizeHost(name) ?? name.slice(0, 253).replace(/[^\w.:-]/g, "?");
  if (!decision.allowed) {
    onRequest?.({ host, port, ...decision });
    throw new RequestError(`Blocked: ${formatHost(host, port)} ${DENIALS[decision.reason]}.\n`, 403);
  }
  const { addresses, ...allowed } = decision;
  onRequest?.({ host, port, ...allowed });
  return { host, proxy: proxyFor(host, port, network), lookup: pinnedLookup(addresses) };
}

async function firstByte(connection: Duplex): Promise<number | undefined> {
  await once(connection, "readable");
  const start: Buffer | null = connection.read();
  if (start === null) throw new Error("The connection closed before it said anything.");
  connection.unshift(start);
  return start[0];
}
