import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { closeSync, openSync, readdirSync, readFileSync } from "node:fs";

const CLOSE_ON_EXEC = 0o2000000;

/** Node marks the descriptors that it inherits as close-on-exec, but is sure to only up to this one. */
const LAST_SURE = 15;

/** A shell script can name only the descriptors below this one, and passes on the rest. */
export const FIRST_FILE = 10;

interface Descriptors {
  /** How many, from 0 on. */
  pipes: number;
  /** Paths to open for reading, from `FIRST_FILE` on. */
  files: readonly string[];
}

/**
 * Starts a process with these descriptors and no other of ours. One that a shell left open, say to a folder, would
 * otherwise lead out of the box.
 */
export function spawnSealed(program: string, args: string[], given: Descriptors, options: SpawnOptions): ChildProcess {
  const stdio: ("pipe" | number)[] = Array(given.pipes).fill("pipe");
  const inherited = readdirSync("/proc/self/fd")
    .map(Number)
    .filter((fd) => fd > LAST_SURE && isInherited(fd));
  try {
    for (const [index, path] of given.files.entries()) stdio[FIRST_FILE + index] = openSync(path, "r");
    for (const fd of inherited) stdio[fd] ??= openSync("/dev/null", "r");
    return spawn(program, args, { ...options, stdio: Array.from(stdio, (entry) => entry ?? "ignore") });
  } finally {
    for (const entry of stdio) if (typeof entry === "number") closeSync(entry);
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
