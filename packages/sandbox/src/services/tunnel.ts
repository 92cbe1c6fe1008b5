import type { Duplex } from "node:stream";
import type Docker from "dockerode";
import { startRelayContainer } from "../runtimes/docker/relay-container.ts";
import { ask } from "../runtimes/docker/requests.ts";
import type { BoxContext } from "../runtimes/driver.ts";
import type { Service } from "../types.ts";

/**
 * Returns the function that connects to a port of a service. The box never joins the service's network, which might be
 * a way out: a relay does, on the first connection.
 */
export function tunnelTo({ name, engine, container }: Service, context: BoxContext): (port: number) => Promise<Duplex> {
  let tunnel: ReturnType<typeof open> | undefined;
  let opened = 0;

  async function open() {
    const { NetworkSettings } = await ask<Docker.ContainerInspectInfo>(engine, `GET /containers/${container}/json`);
    const [NetworkMode] = Object.keys(NetworkSettings.Networks);
    return startRelayContainer(engine, `${name}-${++opened}`, { HostConfig: { NetworkMode } }, context);
  }

  return async (port) => {
    tunnel ??= open().catch((error) => {
      tunnel = undefined;
      throw error;
    });
    // By name, the service is found again after Compose has replaced its container.
    return (await tunnel).relay.connect(port, name);
  };
}
