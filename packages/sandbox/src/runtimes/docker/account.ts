import { stat } from "node:fs";
import { promisify } from "node:util";
import { type Account, hostAccount } from "../../files/etc.ts";
import type { Engine } from "../../types.ts";
import { ask, connectionTo } from "./requests.ts";

interface EngineInfo {
  SecurityOptions?: string[];
  OperatingSystem?: string;
  /** Podman 4 says it here alone. */
  Rootless?: boolean;
}

/** The account whose files belong to the user on the host. An engine that runs as the user calls that account root. */
export async function boxAccount(engine: Engine): Promise<Account> {
  const account = hostAccount();
  if (process.platform !== "linux" || account.uid === 0) return account;
  const { socketPath } = connectionTo(engine);
  // Not statSync: after one on a socket, Node 20 stops following symlinks when it next resolves a module.
  const surelyRootful = socketPath !== undefined && (await promisify(stat)(socketPath)).uid !== account.uid;
  if (surelyRootful) return account;
  const { Rootless, SecurityOptions, OperatingSystem } = await ask<EngineInfo>(engine, "GET /info");
  return Rootless || SecurityOptions?.includes("name=rootless") || OperatingSystem === "Docker Desktop"
    ? { uid: 0, gid: 0 }
    : account;
}
