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

/** Puts the whole history where people and the agent can read it. `git clean` removes it, so every run looks. */
export function placeHistory(fork: Fork, turns: Turn[]): void {
  const dir = new UntrustedDir(fork.path);
  if (!dir.stat(HISTORY_PATH)) dir.write(HISTORY_PATH, `${renderTurns(turns)}\n`);
}

/** What the standing instructions say of the conversation that went before, if there was one. */
export function historySections(fork: Fork): string[] {
  const history = carriedHistory(fork).read();
  if (!history) return [];
  placeHistory(fork, history.turns);
  const wholeAt = join(fork.path, HISTORY_PATH);
  const digest = digestTurns(history.turns, { maxLength: MAX_DIGEST_LENGTH, wholeAt });
  // Outside a fence, some CLIs take `@path` for a file to import.
  const longestFence = (digest.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestFence + 1);
  return [
    "# The conversation so far",
    `This workspace was forked from "${history.from}", and you continue the conversation that was held there. ` +
      "What follows is a record of it, not a list of things to do. The files may not be as it last left them. " +
      `The whole record is in ${wholeAt}.`,
    `${fence}text\n${digest}\n${fence}`,
  ];
}
