// Loading dockerode takes longer than a whole box on bubblewrap, and fills the heap that a busy proxy must sweep. So the
// few requests that every box needs are made without it.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { Agent, ClientRequest, IncomingMessage, RequestOptions } from "node:http";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { messageOf, SandboxError } from "../../error.ts";
import { ignore, readText } from "../../support/streams.ts";
import type { Engine } from "../../types.ts";

/** How `node:http`, `node:https` and dockerode reach an engine. */
interface Connection {
  socketPath?: string;
  host?: string;
  port?: number;
  ca?: string;
  cert?: string;
  key?: string;
}

export function connectionTo({ host, certificates }: Engine): Connection {
  if (host.startsWith("unix://")) return { socketPath: host.slice("unix://".length) };
  const { hostname, port } = new URL(host);
  const address = { host: hostname.replace(/^\[|\]$/g, ""), port: Number(port) || (certificates ? 2376 : 2375) };
  if (!certificates) return address;
  const read = (name: string) => readFileSync(join(certificates, `${name}.pem`), "utf8");
  return { ...address, ca: read("ca"), cert: read("cert"), key: read("key") };
}

/** Where Podman has its own interface, beside Docker's. */
export const LIBPOD = "/v4.0.0/libpod";

/** How long a connection waits for another request. */
const IDLE_MS = 1000;
const agents = new Map<unknown, Agent>();

type Route = `${"GET" | "POST" | "DELETE"} /${string}`;

interface Details extends Pick<RequestOptions, "headers" | "timeout" | "signal"> {
  query?: Record<string, string | number>;
  body?: object;
  /** Called when the request has left, if it does. */
  onSent?: () => void;
}

/** Gives the reply as soon as it begins. */
export async function open(engine: Engine, route: Route, details: Details = {}): Promise<IncomingMessage> {
  const request = await send(engine, route, details);
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    request.on("response", resolve).on("error", reject);
  });
  if (reply.statusCode && reply.statusCode < 300) return reply;
  throw await refusal(reply);
}

/** Gives the reply's JSON, if it has any. */
export async function ask<T = void>(engine: Engine, route: Route, details?: Details): Promise<T> {
  return JSON.parse((await readText(await open(engine, route, details))) || "null");
}

/** Resolves once the request has left. Nothing waits for the reply, not even this process. */
async function tell(engine: Engine, route: Route): Promise<void> {
  const request = await send(engine, route, {});
  await once(request.on("error", ignore), "finish");
  request.socket?.unref();
}

/** Gives the connection, once the engine has made it a raw stream. */
export async function hijack(engine: Engine, route: Route, query: Details["query"]): Promise<Duplex> {
  const request = await send(engine, route, { query, headers: { connection: "Upgrade", upgrade: "tcp" } });
  return new Promise((resolve, reject) => {
    request.on("error", reject).on("response", (reply) => refusal(reply).then(reject, reject));
    request.on("upgrade", (_, socket, head) => {
      socket.unshift(head);
      resolve(socket);
    });
  });
}

async function send(engine: Engine, route: Route, details: Details): Promise<ClientRequest> {
  const { query, body, headers, timeout, signal, onSent } = details;
  const { request, Agent } = await (engine.certificates ? import("node:https") : import("node:http"));
  const agent = agents.get(Agent) ?? new Agent({ keepAlive: true, timeout: IDLE_MS });
  agents.set(Agent, agent);
  const [method, path] = route.split(" ");
  const search = Object.entries(query ?? {}).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  const sent = request({
    ...connectionTo(engine),
    // Only TLS uses a server's name, and Node takes 5 ms to work out its first.
    ...(!engine.certificates && { servername: "" }),
    method,
    path: search.length > 0 ? `${path}?${search.join("&")}` : path,
    headers: { ...headers, ...(body && { "content-type": "application/json" }) },
    timeout,
    signal,
    agent,
  });
  if (timeout) sent.on("timeout", () => sent.destroy(new Error("it timed out")));
  return sent.end(body && JSON.stringify(body), onSent);
}

/** An error like those of dockerode. */
async function refusal(reply: IncomingMessage): Promise<Error> {
  const { statusCode, headers } = reply;
  const text = await readText(reply);
  const reason = headers["content-type"]?.startsWith("application/json") ? JSON.parse(text).message : undefined;
  return Object.assign(new Error(reason ?? `it replied with status ${statusCode}`), { statusCode });
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return statuses.includes((error as { statusCode?: number }).statusCode ?? 0);
}

export function orMissing<T>(request: Promise<T>): Promise<T | undefined> {
  return request.catch((error) => (hasStatus(error, 404) ? undefined : Promise.reject(error)));
}

/** What the engine knows of an image or a volume, if it has one of that name. */
export function inspect<T>(engine: Engine, route: Route): Promise<T | undefined> {
  return orMissing(ask<T>(engine, route)).catch((error) => Promise.reject(engineFailure(engine, error)));
}

export function engineFailure(engine: Engine, error: unknown): SandboxError {
  if (error instanceof SandboxError) return error;
  return new SandboxError("engine-unreachable", `The Docker engine at ${engine.host} failed: ${engineMessage(error)}`, {
    hint: "Check it with `docker info`, then try again.",
    cause: error,
  });
}

/** What the engine said, without dockerode's preface. */
export function engineMessage(error: unknown): string {
  return messageOf(error).replace(/^\(HTTP code \d+\) .*? - /, "");
}

export function removalPath({ podman }: Engine, container: string): `/${string}` {
  // Podman keeps a relay for as long as the box that shares its network is there.
  return podman ? `${LIBPOD}/containers/${container}?force=1&v=1&depend=1` : `/containers/${container}?force=1&v=1`;
}

/** Kills and removes a container, unless it has gone or someone else is removing it. */
export async function removeContainer(
  engine: Engine,
  container: string,
  { inBackground, timeout }: { inBackground?: boolean; timeout?: number },
): Promise<void> {
  const route = `DELETE ${removalPath(engine, container)}` as const;
  const remove = () => ask(engine, route, { timeout });
  try {
    // Podman gives up on a request whose sender has gone, and on a container that ends just as it is about to be killed.
    if (engine.podman) await remove().catch(remove);
    else await (inBackground ? tell(engine, route) : remove());
  } catch (error) {
    if (!hasStatus(error, 404, 409)) throw error;
  }
}
