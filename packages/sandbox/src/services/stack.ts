import { orMissing, withEngine } from "../runtimes/docker/client.ts";
import type { Engine, Service } from "../types.ts";

const ofStack = (name: string) => ({ label: [`com.docker.compose.project=${name}`] });

export async function listServices(engine: Engine, name: string): Promise<Service[]> {
  const containers = await withEngine(engine, (docker) => docker.listContainers({ filters: ofStack(name) }));
  return containers
    .map(({ Id, Labels, Ports }) => ({
      name: Labels["com.docker.compose.service"] ?? Id,
      ports: [
        ...new Set((Ports ?? []).filter(({ Type }) => Type === "tcp").map(({ PrivatePort }) => PrivatePort)),
      ].sort((a, b) => a - b),
      engine,
      container: Id,
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** Finds the stack by its labels, so it works when the Compose file, or Compose itself, has gone. */
export function stopServices(engine: Engine, name: string, removeVolumes: boolean): Promise<void> {
  const filters = ofStack(name);
  return withEngine(engine, async (docker) => {
    const containers = await docker.listContainers({ all: true, filters });
    await Promise.all(
      containers.map(async ({ Id, State }) => {
        const container = docker.getContainer(Id);
        // A database gets time to save its data, unless that is to go too.
        if (State === "running" && !removeVolumes) await container.stop();
        await orMissing(container.remove({ force: true, v: true }));
      }),
    );
    for (const { Id } of await docker.listNetworks({ filters })) await orMissing(docker.getNetwork(Id).remove());
    if (!removeVolumes) return;
    for (const { Name } of (await docker.listVolumes({ filters })).Volumes ?? [])
      await orMissing(docker.getVolume(Name).remove());
  });
}
