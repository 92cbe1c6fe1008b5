import { type Duplex, PassThrough, type Readable } from "node:stream";
import { promisify } from "node:util";
import type Docker from "dockerode";
import { readFrames } from "../../relay/frames.ts";
import { hireJanitor } from "../../support/janitor.ts";
import { ignore } from "../../support/streams.ts";
import type { Engine } from "../../types.ts";
import { type BoxContext, missingImage } from "../driver.ts";
import { clientFor, hasStatus, orMissing } from "./client.ts";
import { connectionTo } from "./engine.ts";

/** The engine keeps back what could start its keys for detaching, and its default starts with the common Ctrl-P. */
const DETACH_KEYS = "ctrl-^,ctrl-],ctrl-^,ctrl-],ctrl-^,ctrl-]";

const STDERR = 2;

const REMOVE_CONTAINER = `
const { name, ...engine } = JSON.parse(process.env.CONTAINER);
const path = "/containers/" + name + "?force=1&v=1";
require(engine.ca ? "node:https" : "node:http").request({ ...engine, method: "DELETE", path }, () => process.exit()).end();
`;

export interface AttachedContainer {
  container: Docker.Container;
  id: string;
  stdin: Duplex;
  stdout: Readable;
  stderr: Readable;
  /** Resolves when the engine has sent all the output. */
  drained: Promise<unknown>;
  warnings: string[];
}

/** Creates a container without privileges, ready to start. It is removed with the box, even if this process is killed. */
export async function createContainer(
  engine: Engine,
  name: string,
  config: Docker.ContainerCreateOptions,
  context: BoxContext,
): Promise<AttachedContainer> {
  const docker = clientFor(engine);
  const container = docker.getContainer(name);
  hireJanitor(
    [process.execPath, "-e", REMOVE_CONTAINER],
    { CONTAINER: JSON.stringify({ name, ...connectionTo(engine) }) },
    context,
  );

  // dockerode's own calls would repeat the body, with its variables, in the URL, and send attach options as input.
  const post = promisify(docker.modem.dial.bind(docker.modem));
  const request = { method: "POST", statusCodes: { 200: true, 201: true } };
  const creating = post({
    ...request,
    path: "/containers/create?",
    options: { _query: { name }, _body: confined(config, context) },
  });
  let socket: Duplex | undefined;
  context.cleanup.defer(async () => {
    // The engine does not let go of a container while its output waits to be read.
    socket?.destroy();
    await creating.then(() => orMissing(container.remove({ force: true, v: true })), ignore);
  });
  const created = (await creating.catch((error) => {
    throw hasStatus(error, 404) ? missingImage(config.Image, error) : error;
  })) as { Id: string; Warnings?: string[] };

  const streams = { stream: true, stdin: true, stdout: true, stderr: true, detachKeys: DETACH_KEYS };
  const attach = {
    path: `/containers/${name}/attach?`,
    options: streams,
    hijack: true,
    isStream: true,
    file: Buffer.alloc(0),
  };
  socket = ((await post({ ...request, ...attach })) as Duplex).on("error", ignore);
  return {
    container,
    id: created.Id,
    stdin: socket,
    ...splitOutput(socket, config.Tty),
    warnings: created.Warnings ?? [],
  };
}

function confined(config: Docker.ContainerCreateOptions, { options }: BoxContext): Docker.ContainerCreateOptions {
  return {
    Cmd: [],
    Healthcheck: { Test: ["NONE"] },
    Labels: { ...options.labels, "coop.box": "1" },
    OpenStdin: true,
    StdinOnce: true,
    AttachStdin: true,
    AttachStdout: true,
    AttachStderr: true,
    ...config,
    HostConfig: {
      CapDrop: ["ALL"],
      // SELinux labels would keep the box from the user's files, unless those were relabelled for good.
      SecurityOpt: ["label=disable", ...(options.noNewPrivileges === false ? [] : ["no-new-privileges"])],
      UsernsMode: "host",
      LogConfig: { Type: "none", Config: {} },
      ...config.HostConfig,
    },
  };
}

function splitOutput(socket: Duplex, isTerminal: boolean | undefined) {
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  const deliver = (to: PassThrough, data: Buffer) => {
    if (!to.destroyed && !to.write(data)) socket.pause();
  };
  for (const stream of [stdout, stderr]) stream.on("drain", () => socket.resume()).on("close", () => socket.resume());
  if (isTerminal) socket.on("data", (data) => deliver(stdout, data));
  else readFrames(socket, (kind, _channel, data) => deliver(kind === STDERR ? stderr : stdout, data));
  const drained = new Promise((resolve) => socket.once("end", resolve).once("close", resolve));
  return { stdout, stderr, drained: drained.then(() => [stdout.end(), stderr.end()]) };
}
