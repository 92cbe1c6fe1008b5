import { readFile } from "node:fs/promises";
import type Docker from "dockerode";
import { SandboxError } from "../../../error.ts";
import { ignore } from "../../../support/streams.ts";
import type { Engine } from "../../../types.ts";
import type { BoxContext } from "../../driver.ts";
import type { Created } from "../container.ts";
import { ask, engineMessage, LIBPOD } from "../requests.ts";
import { SECCOMP_PROFILE } from "./seccomp.ts";
import { specOf } from "./spec.ts";

/** What Podman mounts in any container, whatever its settings. */
const USUAL_MOUNTS = [
  /^\/(proc|sys)(\/|$)/,
  /^\/dev(\/(console|init|mqueue|pts|shm))?$/,
  /^\/etc\/(crypto-policies\/.*|group|hostname|hosts|localtime|passwd|resolv\.conf|system-fips)$/,
  /^\/run\/(\.containerenv|podman-init)$/,
  /^\/usr\/share\/zoneinfo\//,
];

/**
 * Creates a container through Podman's own interface. Its imitation of Docker's reads a comma in a path as the start of
 * a mount option, never says that it dropped a limit, and leaves the variables and namespaces to `containers.conf`.
 */
export async function createOnPodman(
  engine: Engine,
  name: string,
  config: Docker.ContainerCreateOptions,
  { scratch }: BoxContext,
): Promise<Created> {
  if (engine.remote) {
    throw new SandboxError(
      "unsupported",
      `Podman at ${engine.host} is on another machine, so it cannot confine a box.`,
      {
        hint: "Use Podman on this machine, or Docker.",
      },
    );
  }
  const image = await ask<Docker.ImageInspectInfo>(
    engine,
    `GET /images/${encodeURIComponent(config.Image ?? "")}/json`,
  );
  const seccomp_profile_path = scratch.file(`${name}.seccomp.json`, JSON.stringify(SECCOMP_PROFILE));
  const body = { ...specOf(config, image), name, seccomp_profile_path };
  return ask<Created>(engine, `POST ${LIBPOD}/containers/create`, { body }).catch((error) => {
    if (!/init binary|catatonit/.test(engineMessage(error))) throw error;
    throw new SandboxError("start-failed", "Podman needs catatonit to run a box, and it is not installed.", {
      hint: "Install it, for instance with `sudo apt install catatonit`.",
      cause: error,
    });
  });
}

/**
 * Refuses a container to which Podman's settings have added a host path. No request can prevent that, and only the
 * file that Podman writes for its runtime shows it, so nothing is checked where that file is out of reach.
 */
export async function refuseAdditions(engine: Engine, id: string, config: Docker.ContainerCreateOptions) {
  await ask(engine, `POST ${LIBPOD}/containers/${id}/init`);
  const { OCIConfigPath } = await ask<{ OCIConfigPath: string }>(engine, `GET ${LIBPOD}/containers/${id}/json`);
  const text = await readFile(OCIConfigPath, "utf8").catch(ignore);
  if (!text) return;
  type Bundle = { mounts: { type: string; destination: string }[]; linux: { devices?: { path: string }[] } };
  const { mounts, linux }: Bundle = JSON.parse(text);
  const asked = new Set(config.HostConfig?.Mounts?.map(({ Target }) => Target));
  const added = mounts
    .filter(({ type }) => type !== "tmpfs")
    .map(({ destination }) => destination)
    .concat((linux.devices ?? []).map(({ path }) => path))
    .filter((path) => !asked.has(path) && !USUAL_MOUNTS.some((usual) => usual.test(path)));
  if (added.length === 0) return;
  throw new SandboxError(
    "unsafe-mount",
    `Podman's settings would give the box more of the host: ${added.join(", ")}.`,
    {
      hint: "Remove that from Podman's containers.conf or mounts.conf, or use another runtime, such as bubblewrap.",
    },
  );
}
