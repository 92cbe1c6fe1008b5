import { join } from "node:path";
import { MAX_NOTE_BYTES, readText, replaceFile } from "./files.ts";
import type { TaskPlace } from "./task.ts";

export type NoteName = "task.md" | "log.md" | "state.md" | "decision.md";

/** The text of one of a task's files, or "" if it has none. A link, or a file over 1 MiB, is an error. */
export function readNote(task: Pick<TaskPlace, "dir">, name: NoteName): string {
  return readText(join(task.dir, name)) ?? "";
}

export function writeNote(task: Pick<TaskPlace, "dir">, name: NoteName, text: string): void {
  replaceFile(join(task.dir, name), text);
}

/** Adds a paragraph. A note that would grow too large to read keeps its end. */
export function appendNote(task: Pick<TaskPlace, "dir">, name: NoteName, text: string): void {
  const whole = `${[readNote(task, name).trimEnd(), text.trim()].filter(Boolean).join("\n\n")}\n`;
  const fits = Buffer.byteLength(whole) <= MAX_NOTE_BYTES;
  writeNote(task, name, fits ? whole : `(Earlier entries were dropped.)\n${whole.slice(-MAX_NOTE_BYTES / 4)}`);
}
