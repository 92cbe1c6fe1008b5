import { basename } from "node:path";
import { messageOf, SandboxError } from "../../error.ts";
import { connectRelay, RELAY_COMMAND, type Relay } from "../../relay/relay.ts";
import { readText } from "../../support/streams.ts";
import type { Engine } from "../../types.ts";
import type { BoxContext, Doorway } from "../driver.ts";
import { createContainer } from "./container.ts";
import type { ContainerNetwork } from "./network.ts";
import { ask, engineMessage } from "./requests.ts";
import { offerShortcut } from "./shortcut.ts";

const NOBODY = "65534:65534";

/** Starts the relay in a container of its own, where a box can neither see nor stop it. */
export async function startRelayContainer(
  engine: Engine,
  suffix: string,
  network: ContainerNetwork,
  context: BoxContext,
): Promise<{ name: string; relay: Relay }> {
  const name = `${basename(context.scratch.path)}-${suffix}`;
  const Image = context.options.relayImage ?? context.options.image;
  const config = {
    ...network,
    Image,
    Entrypoint: RELAY_COMMAND,
    User: NOBODY,
    Env: ["NODE_OPTIONS="],
    WorkingDir: "/",
  };
  const failure = (reason: string, cause: unknown) =>
    new SandboxError("start-failed", `The box's network relay could not run in ${Image}: ${reason}`, {
      hint: "Use an image in which any user can run `node`, or name one as relayImage.",
      cause,
    });
  const { id, stdin, stdout, stderr } = await createContainer(engine, name, config, context).catch((error) =>
    // Podman looks for the program before the start.
    Promise.reject(/executable file/.test(engineMessage(error)) ? failure(engineMessage(error), error) : error),
  );
  const complaints = readText(stderr);
  await ask(engine, `POST /containers/${id}/start`).catch((error) =>
    Promise.reject(failure(engineMessage(error), error)),
  );

  const relay = connectRelay({ input: stdout, output: stdin });
  const listen: Relay["listen"] = (...args) =>
    relay.listen(...args).catch(async (error) => {
      throw failure((stdout.destroyed && (await complaints).trim()) || messageOf(error), error);
    });
  return { name, relay: { ...relay, listen } };
}

/** The relay in whose network a box runs. */
export async function startDoorway(
  engine: Engine,
  network: ContainerNetwork,
  context: BoxContext,
): Promise<{ name: string; doorway: Doorway }> {
  const shortcut = offerShortcut(engine, context);
  const HostConfig = { ...network.HostConfig, Mounts: shortcut && [shortcut.mount] };
  const { name, relay } = await startRelayContainer(engine, "relay", { ...network, HostConfig }, context);
  const listen: Doorway["listen"] = async (...args) => {
    await Promise.all([shortcut?.listen(...args), relay.listen(...args)]);
  };
  return { name, doorway: { connect: relay.connect, listen } };
}
