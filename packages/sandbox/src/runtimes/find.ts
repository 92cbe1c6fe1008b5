import { SandboxError } from "../error.ts";
import { findProgram, searchPath } from "../support/paths.ts";
import type { Environment, Runtime, RuntimeName } from "../types.ts";
import { findEngine } from "./docker/engine.ts";

const INSTALL_BUBBLEWRAP = "Install bubblewrap, for instance with `sudo apt install bubblewrap`";
const INSTALL_CONTAINER = "Install Apple's container from https://github.com/apple/container";

/**
 * Finds the runtime to use. `auto` takes a Docker or Podman engine that answers, else Apple's `container` on macOS,
 * else bubblewrap. It starts no process, and throws when there is nothing to run a box with.
 */
export async function findRuntime(choice: RuntimeName | "auto" = "auto", hostEnv: Environment = {}): Promise<Runtime> {
  const onMac = process.platform === "darwin";
  const program = (name: string, missing: string, hint: string) => {
    const path = findProgram(name, searchPath(hostEnv));
    if (path === undefined) throw new SandboxError("no-runtime", missing, { hint });
    return path;
  };
  switch (choice) {
    case "docker":
      return { name: choice, engine: await findEngine(hostEnv) };
    case "bubblewrap": {
      const hint = onMac ? "bubblewrap needs Linux: use Docker." : `${INSTALL_BUBBLEWRAP}.`;
      return { name: choice, program: program("bwrap", "bubblewrap (bwrap) is not on PATH.", hint) };
    }
    case "container":
      return {
        name: choice,
        program: program("container", "Apple's container is not on PATH.", `${INSTALL_CONTAINER}.`),
      };
    case "auto":
      try {
        return await findRuntime("docker", hostEnv);
      } catch (error) {
        if (!(error instanceof SandboxError)) throw error;
        const [name, file] = onMac ? (["container", "container"] as const) : (["bubblewrap", "bwrap"] as const);
        const missing = `No runtime can run a box: no Docker engine answers, and ${name} is not installed.`;
        const hint = `${onMac ? INSTALL_CONTAINER : INSTALL_BUBBLEWRAP}, or start Docker.`;
        return { name, program: program(file, missing, hint) };
      }
    default:
      throw new SandboxError("invalid-options", `There is no runtime "${choice}".`, {
        hint: "Use auto, docker, bubblewrap or container.",
      });
  }
}
