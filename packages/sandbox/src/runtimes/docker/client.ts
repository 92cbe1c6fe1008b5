import Docker from "dockerode";
import { SandboxError } from "../../error.ts";
import type { Engine } from "../../types.ts";
import { connectionTo, engineMessage } from "./requests.ts";

/** A client for this engine. Every setting is given, or dockerode would take it from this process's environment. */
function clientFor(engine: Engine): Docker {
  const unset = {
    host: undefined,
    ca: undefined,
    cert: undefined,
    key: undefined,
    timeout: undefined,
    pathPrefix: "/",
  };
  return new Docker({ ...unset, protocol: engine.certificates ? "https" : "http", ...connectionTo(engine) });
}

/** Runs requests against an engine, and turns a failure that nothing else explains into the library's own error. */
export async function withEngine<T>(engine: Engine, use: (docker: Docker) => Promise<T>): Promise<T> {
  try {
    return await use(clientFor(engine));
  } catch (error) {
    if (error instanceof SandboxError) throw error;
    throw new SandboxError(
      "engine-unreachable",
      `The Docker engine at ${engine.host} failed: ${engineMessage(error)}`,
      {
        hint: "Check it with `docker info`, then try again.",
        cause: error,
      },
    );
  }
}
