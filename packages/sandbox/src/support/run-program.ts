import { spawn } from "node:child_process";
import { once } from "node:events";
import { ignore, readText } from "./streams.ts";

export interface ProgramOptions {
  env?: NodeJS.ProcessEnv;
  input?: string;
  /** Gets each line of stderr, where programs tell of their progress. */
  onProgress?: (line: string) => void;
  signal?: AbortSignal;
}

/** Runs a program of the host to its end. `complaint` is the end of what it wrote to stderr. */
export async function runProgram([program = "", ...args]: readonly string[], options: ProgramOptions = {}) {
  const { env = {}, input, onProgress, signal } = options;
  const { createInterface } = await import("node:readline");
  const child = spawn(program, args, { cwd: "/", env, signal });
  child.stdin.on("error", ignore).end(input);
  const lines: string[] = [];
  createInterface({ input: child.stderr }).on("line", (line) => {
    if (!line.trim()) return;
    lines.push(line.trim());
    onProgress?.(line.trim());
  });
  const [[code], stdout] = await Promise.all([once(child, "close"), readText(child.stdout)]).finally(() =>
    signal?.throwIfAborted(),
  );
  return { ok: code === 0, stdout, complaint: lines.slice(-10).join("\n") };
}
