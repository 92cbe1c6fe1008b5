import { ask, hasStatus, removeContainer } from "./runtimes/docker/requests.ts";
import type { Engine } from "./types.ts";

const TIMEOUT_MS = 30_000;
const [GONE, IN_CONFLICT] = [404, 409];

/**
 * Removes the containers of the boxes that were given this label, and resolves once none of them runs. A box whose caller
 * is killed removes itself, but that takes a moment, and fails if the caller's children were killed too.
 */
export async function removeBoxes(engine: Engine, label: { name: string; value: string }): Promise<void> {
  const filters = JSON.stringify({ label: ["coop.box=1", `${label.name}=${label.value}`] });
  const details = { timeout: TIMEOUT_MS };
  const found = await ask<{ Id: string }[]>(engine, "GET /containers/json", { ...details, query: { all: 1, filters } });
  const unlessOver = (error: unknown) => (hasStatus(error, GONE, IN_CONFLICT) ? undefined : Promise.reject(error));
  for (const { Id } of found) {
    await removeContainer(engine, Id, details);
    // Another process may have begun the removal, and be waiting for the container to stop.
    await ask(engine, `POST /containers/${Id}/wait`, details).catch(unlessOver);
  }
}
