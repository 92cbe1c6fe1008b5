import Docker from "dockerode";
import type { Engine } from "../../types.ts";
import { connectionTo, engineFailure } from "./requests.ts";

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
    throw engineFailure(engine, error);
  }
}
