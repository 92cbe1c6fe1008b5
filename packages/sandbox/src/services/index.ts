import { SandboxError } from "../error.ts";
import type { Engine, Environment, Service } from "../types.ts";

export interface ServicesOptions {
  engine: Engine;
  /** Names the stack: lower-case letters, digits, `-` and `_`. */
  name: string;
  /** The Compose file. */
  file: string;
  /** Services may mount and read only what lies in this folder. */
  projectDir: string;
  /** Relative paths in the file start here. Default: the file's folder. */
  baseDir?: string;
  /** Host paths that no service may be given, alone or in a folder. */
  hidden?: readonly string[];
  /** Lets the services reach the internet, and the host reach their `ports`. Default: false. */
  internet?: boolean;
  /** Read to find Compose and its registry logins. The file cannot use its other variables. */
  hostEnv?: Environment;
  onProgress?: (line: string) => void;
  /** Told when a port of the file is taken, so that the services were given free ones. */
  onWarning?: (message: string) => void;
  signal?: AbortSignal;
}

/**
 * Starts a Compose file's services, or brings running ones up to date, and waits until they are healthy. A file outside
 * the safe subset starts nothing. Give the result to a box as `network.services`. They run until `stopServices`.
 */
export async function startServices(options: ServicesOptions): Promise<Service[]> {
  checkName(options.name);
  // Its closed networks still reach the host, and Compose cannot keep Podman's own mounts out of a service.
  if (options.engine.podman) {
    throw new SandboxError("unsupported", "Services need a Docker engine: Podman cannot confine them.", {
      hint: "Point DOCKER_HOST at a Docker engine.",
    });
  }
  await (await import("./compose.ts")).composeUp(options);
  return listServices(options.engine, options.name);
}

/** The services of a stack that are running. */
export async function listServices(engine: Engine, name: string): Promise<Service[]> {
  checkName(name);
  return (await import("./stack.ts")).listServices(engine, name);
}

/** Removes a stack's containers and networks. Its named volumes stay, unless `removeVolumes` is set. */
export async function stopServices(engine: Engine, name: string, { removeVolumes = false } = {}): Promise<void> {
  checkName(name);
  return (await import("./stack.ts")).stopServices(engine, name, removeVolumes);
}

function checkName(name: string): void {
  if (/^[a-z0-9][a-z0-9_-]*$/.test(name)) return;
  throw new SandboxError("invalid-options", `${JSON.stringify(name)} cannot name a stack of services.`, {
    hint: "Use lower-case letters, digits, - and _, starting with a letter or digit.",
  });
}
