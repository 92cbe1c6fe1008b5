import { statSync } from "node:fs";
import { BOX_RUN_DIR, SYSTEM_PATH } from "../../constants.ts";
import type { Shield } from "../../files/layout.ts";
import { findProgram } from "../../support/paths.ts";
import { runProgram } from "../../support/run-program.ts";
import { quote } from "../../support/shell.ts";

/** An empty, read-only file in every box that hides something. */
export const EMPTY_FILE = `${BOX_RUN_DIR}/empty`;

/** The programs that lead into a running box, and the id of its first process. */
export interface Entrance {
  bwrap: string;
  nsenter: string;
  pid: number;
}

/**
 * Runs a command in one namespace of a box, with capabilities there that nsenter alone would lose when it starts a
 * program. The box cannot see the process.
 */
export function runPrivileged({ bwrap, nsenter, pid }: Entrance, namespace: "net" | "mnt", command: string[]) {
  const privileged = [bwrap, "--userns", "3", "--dev-bind", "/", "/", "--cap-add", "ALL"];
  const enter = [nsenter, `--${namespace === "mnt" ? "mount" : namespace}=/proc/self/fd/4`];
  const namespaces = `3</proc/${pid}/ns/user 4</proc/${pid}/ns/${namespace}`;
  return runProgram(["/bin/sh", "-c", `${quote(...privileged, ...enter, ...command)} ${namespaces}`]);
}

/** Mounts a shield again in a running box, and says whether that worked. */
export async function restoreShield(bwrap: string, pid: number, { path, target, hides }: Shield): Promise<boolean> {
  const [nsenter, mount] = [findProgram("nsenter", SYSTEM_PATH), findProgram("mount", SYSTEM_PATH)];
  if (!nsenter || !mount) return false;
  const empty = statSync(path).isDirectory() ? ["--types", "tmpfs", "--read-only", "tmpfs"] : ["--bind", EMPTY_FILE];
  // Recursive, because a plain bind of a folder would leave out the masks inside it.
  const source = hides ? empty : ["--rbind", "--read-only", target];
  return (await runPrivileged({ bwrap, nsenter, pid }, "mnt", [mount, "--no-mtab", ...source, target])).ok;
}
