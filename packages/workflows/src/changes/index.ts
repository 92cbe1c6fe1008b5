export type { DiffLine, Hunk } from "@coop/gitops";
export { type DiffFile, type DiffOptions, type DiffSides, type DiffView, diffFork, type ForkDiff } from "./diff.ts";
export { filesWithHunks, readDiffHunks } from "./hunks.ts";
export type { LinePlace } from "./line.ts";
export { addNote, listNotes, type Note, notesMessage, removeNotes } from "./notes.ts";
export { sendNotes } from "./send.ts";
