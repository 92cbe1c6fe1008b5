import type Docker from "dockerode";
import { BOX_HOSTNAME } from "../../constants.ts";
import type { Engine } from "../../types.ts";
import type { BoxPlan } from "../driver.ts";

export type ContainerNetwork = Pick<Docker.ContainerCreateOptions, "Hostname" | "NetworkDisabled" | "HostConfig">;

/**
 * Even for the network `none`, Docker's set-up is half of a container's start. Without it a container has a loopback
 * of its own all the same, but no `/etc/hosts`, which only an engine on this machine can be given.
 */
export function skipsNetworking({ remote, podman }: Engine, { routed }: BoxPlan): boolean {
  return !routed && !remote && !podman;
}

/** A box that needs a doorway shares the network of the relay's container, which must therefore run first. */
export async function makeNetwork(
  engine: Engine,
  plan: BoxPlan,
): Promise<{ network: ContainerNetwork; connected?: Promise<void> }> {
  const ExtraHosts = [[BOX_HOSTNAME, "127.0.0.1"], ...plan.hosts].map((entry) => entry.join(":"));
  const own = {
    Hostname: BOX_HOSTNAME,
    NetworkDisabled: skipsNetworking(engine, plan),
    HostConfig: { NetworkMode: plan.routed ? "bridge" : "none", ExtraHosts },
  };
  if (!plan.connect) return { network: own };
  const { startDoorway } = await import("./relay-container.ts");
  const { name, doorway } = await startDoorway(engine, own, plan);
  return { network: { HostConfig: { NetworkMode: `container:${name}` } }, connected: plan.connect(doorway) };
}
