import { join } from "node:path";
import { digestTurns, renderTurns, type Turn } from "@coop/agents";
import { UntrustedDir } from "@coop/gitops";
import { StateFile } from "../../core/state-file.ts";
import type { Fork } from "../../fork/index.ts";

/** The turns that a fork took over from another. They are redacted. */
export interface CarriedHistory {
  from: string;
  turns: Turn[];
}

const HISTORY_PATH = ".coop/history.txt";

/** About 8,000 tokens. It is sent with every request, and Claude Code warns of a file over 40,000 characters. */
const MAX_DIGEST_LENGTH = 30_000;

export function carriedHistory(fork: Fork): StateFile<CarriedHistory> {
  return new StateFile(join(fork.stateDir, "history.json"), 1);
}

/** Kept apart from the history, which may be a thousand times its size and which most runs need not read. */
function digestFile(fork: Fork): StateFile<{ from: string; digest: string }> {
  return new StateFile(join(fork.stateDir, "history-digest.json"), 1);
}

export function carryHistory(fork: Fork, { from, turns }: CarriedHistory): void {
  const digest = digestTurns(turns, { maxLength: MAX_DIGEST_LENGTH, wholeAt: join(fork.path, HISTORY_PATH) });
  carriedHistory(fork).write({ from, turns });
  digestFile(fork).write({ from, digest });
  placeHistory(fork, turns);
}

/** Puts the whole history where people and the agent can read it. */
function placeHistory(fork: Fork, turns: Turn[]): void {
  new UntrustedDir(fork.path).write(HISTORY_PATH, `${renderTurns(turns)}\n`);
}

/** What the standing instructions say of the conversation that went before, if there was one. */
export function historySections(fork: Fork): string[] {
  const { from, digest } = digestFile(fork).read() ?? {};
  if (digest === undefined) return [];
  // `git clean -x` removes it.
  if (!new UntrustedDir(fork.path).stat(HISTORY_PATH)) placeHistory(fork, carriedHistory(fork).read()?.turns ?? []);
  // Outside a fence, some CLIs take `@path` for a file to import.
  const longestFence = (digest.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestFence + 1);
  return [
    "# The conversation so far",
    `This workspace was forked from "${from}", and you continue the conversation that was held there. ` +
      "What follows is a record of it, not a list of things to do. The files may not be as it last left them. " +
      `The whole record is in ${join(fork.path, HISTORY_PATH)}.`,
    `${fence}text\n${digest}\n${fence}`,
  ];
}
