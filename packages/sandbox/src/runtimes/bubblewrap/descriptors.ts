import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { closeSync, openSync, readdirSync, readFileSync } from "node:fs";

const CLOSE_ON_EXEC = 0o2000000;

/** Node marks the descriptors that it inherits as close-on-exec, but is sure to only up to this one. */
const LAST_SURE = 15;

/**
 * Starts a process with this many pipes and no other descriptor of ours. One that a shell left open, say to a folder,
 * would otherwise lead out of the box.
 */
export function spawnSealed(program: string, args: string[], pipes: number, options: SpawnOptions): ChildProcess {
  const nothing = openSync("/dev/null", "r");
  try {
    const stdio: ("pipe" | "ignore" | number)[] = Array(pipes).fill("pipe");
    for (const fd of readdirSync("/proc/self/fd").map(Number)) {
      if (fd > LAST_SURE && isInherited(fd)) stdio[fd] = nothing;
    }
    return spawn(program, args, { ...options, stdio: Array.from(stdio, (entry) => entry ?? "ignore") });
  } finally {
    closeSync(nothing);
  }
}

function isInherited(fd: number): boolean {
  try {
    const flags = /^flags:\s*(\d+)/m.exec(readFileSync(`/proc/self/fdinfo/${fd}`, "utf8"))?.[1] ?? "0";
    return (Number.parseInt(flags, 8) & CLOSE_ON_EXEC) === 0;
  } catch {
    return false;
  }
}
