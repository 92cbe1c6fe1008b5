import { spawn } from "node:child_process";
import type { BoxContext } from "../runtimes/driver.ts";
import { utilityPath } from "./paths.ts";
import { quote } from "./shell.ts";
import { ignore } from "./streams.ts";

/**
 * Has a command run, and the box's scratch folder removed, if this process dies before the box is cleaned up. Until
 * then it costs one sleeping shell.
 */
export function hireJanitor(command: readonly string[], env: NodeJS.ProcessEnv, context: BoxContext): void {
  // The second try is for a container that was still being made at the first.
  const script = `read -r _ && exit; "$@"; rm -rf ${quote(context.scratch.path)}; sleep 2; "$@"`;
  const janitor = spawn("/bin/sh", ["-c", script, "janitor", ...command], {
    cwd: "/",
    env: { ...env, PATH: utilityPath(context.hostEnv).join(":") },
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  const gone = new Promise((resolve) => janitor.once("exit", resolve).once("error", resolve));
  context.cleanup.defer(() => janitor.stdin.on("error", ignore).end("\n") && gone);
}
