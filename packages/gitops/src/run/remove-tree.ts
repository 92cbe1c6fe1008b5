import { spawn } from "node:child_process";
import { once } from "node:events";

/** Tools leave read-only folders behind, which must be opened before they can be emptied. */
const SCRIPT = 'PATH=/usr/bin:/bin:$PATH; rm -rf -- "$@" || { chmod -R u+rwx -- "$@"; rm -rf -- "$@"; }';

/** Removes folders in another process, which is several times faster than Node. Symlinks in them are not followed. */
export async function removeTree(...paths: string[]): Promise<void> {
  await once(spawn("/bin/sh", ["-c", SCRIPT, "sh", ...paths], { stdio: "ignore" }), "exit");
}

/** Like `removeTree`, but it gives way to other work, and goes on after this process has ended. */
export function removeTreeLater(...paths: string[]): void {
  const options = { cwd: "/", stdio: "ignore", detached: true } as const;
  spawn("/usr/bin/env", ["nice", "-n", "19", "/bin/sh", "-c", SCRIPT, "sh", ...paths], options).unref();
}
