import { type Duplex, PassThrough, type Readable } from "node:stream";
import type Docker from "dockerode";
import { readFrames } from "../../relay/frames.ts";
import { hireJanitor } from "../../support/janitor.ts";
import { ignore } from "../../support/streams.ts";
import type { Engine } from "../../types.ts";
import { type BoxContext, missingImage } from "../driver.ts";
import { ask, connectionTo, hasStatus, hijack, removalPath, removeContainer } from "./requests.ts";

/** The engine keeps back what could start its keys for detaching, and its default starts with the common Ctrl-P. */
const DETACH_KEYS = "ctrl-^,ctrl-],ctrl-^,ctrl-],ctrl-^,ctrl-]";

const STDERR = 2;

const REMOVE_CONTAINER = `
const request = JSON.parse(process.env.REMOVAL);
require(request.ca ? "node:https" : "node:http").request({ ...request, method: "DELETE" }, () => process.exit()).end();
`;

export interface Created {
  Id: string;
  Warnings?: string[];
}

export interface AttachedContainer {
  id: string;
  stdin: Duplex;
  stdout: Readable;
  stderr: Readable;
  /** Resolves when the engine has sent all the output. */
  drained: Promise<unknown>;
  warnings: string[];
  /** Call it when the engine has said so. */
  hasStopped(): void;
}

/** Creates a container without privileges, ready to start. It is removed with the box, even if this process is killed. */
export async function createContainer(
  engine: Engine,
  name: string,
  config: Docker.ContainerCreateOptions,
  context: BoxContext,
  onSent?: () => void,
): Promise<AttachedContainer> {
  const podman = engine.podman && (await import("./podman/create.ts"));
  const removal = JSON.stringify({ ...connectionTo(engine), path: removalPath(engine, name) });
  hireJanitor([process.execPath, "-e", REMOVE_CONTAINER], { REMOVAL: removal }, context);

  const body = confined(config, context);
  const creating = podman
    ? podman.createOnPodman(engine, name, body, context)
    : ask<Created>(engine, "POST /containers/create", { query: { name }, body, onSent });
  let socket: Duplex | undefined;
  let stopped = false;
  context.cleanup.defer(async () => {
    // The engine does not let go of a container while its output waits to be read.
    socket?.destroy();
    const inBackground = stopped && context.options.removeInBackground;
    await creating.then(() => removeContainer(engine, name, { inBackground }), ignore);
  });
  const { Id: id, Warnings } = await creating.catch((error) => {
    throw hasStatus(error, 404) ? missingImage(config.Image, error) : error;
  });
  if (podman) await podman.refuseAdditions(engine, id, body);

  const streams = { stream: 1, stdin: 1, stdout: 1, stderr: 1, detachKeys: DETACH_KEYS };
  socket = (await hijack(engine, `POST /containers/${id}/attach`, streams)).on("error", ignore);
  return {
    id,
    stdin: socket,
    ...splitOutput(socket, config.Tty),
    warnings: Warnings ?? [],
    hasStopped() {
      stopped = true;
    },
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
