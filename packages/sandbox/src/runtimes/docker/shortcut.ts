import { once } from "node:events";
import { chmodSync, closeSync, openSync } from "node:fs";
import { createServer } from "node:net";
import type Docker from "dockerode";
import { SHORTCUTS_DIR } from "../../relay/relay.ts";
import { ignore } from "../../support/streams.ts";
import type { Engine } from "../../types.ts";
import type { BoxContext, Doorway } from "../driver.ts";

export interface Shortcut extends Pick<Doorway, "listen"> {
  /** For the relay's container. The box never sees it. */
  mount: Docker.MountSettings;
}

/**
 * An engine's attach stream is slow, so an engine that may share this kernel is offered a Unix socket for each address.
 * Where the relay cannot connect to one, as on Docker Desktop, it keeps to the stream.
 */
export function offerShortcut(engine: Engine, { scratch, cleanup }: BoxContext): Shortcut | undefined {
  if (process.platform !== "linux" || !engine.host.startsWith("unix://")) return undefined;
  // The relay runs as nobody. The private folder above keeps the host's other users out.
  const folder = scratch.folder("shortcuts");
  chmodSync(folder, 0o755);
  // A socket's path may have only 107 bytes, so the folder goes by a descriptor.
  const descriptor = openSync(folder, "r");
  cleanup.defer(() => closeSync(descriptor));
  return {
    mount: { Type: "bind", Source: folder, Target: SHORTCUTS_DIR, ReadOnly: true },
    async listen({ host, port }, onConnection) {
      // The proxy drops a connection that has no address.
      const server = createServer({ allowHalfOpen: true }, (socket) =>
        onConnection(Object.defineProperty(socket, "remoteAddress", { value: "127.0.0.1" })),
      );
      cleanup.defer(() => server.close());
      server.listen({ path: `/proc/self/fd/${descriptor}/${host}-${port}`, writableAll: true });
      await once(server.on("error", ignore), "listening").catch(ignore);
    },
  };
}
