import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { findSession, listSessions, type ProviderName, parseTranscript, type Tokens } from "@coop/agents";
import type { Workspace } from "../../box/workspace.ts";
import type { Project } from "../../config/index.ts";
import { StateFile } from "../../core/state-file.ts";
import { type HomeName, isFork, ownerOf } from "../home/location.ts";
import type { StateFolder } from "../home/state-folder.ts";

/** What one session has used. It outlasts the fork and its homes. */
export interface LedgerEntry {
  /** Absent for the checkout. */
  fork?: string;
  provider: ProviderName;
  /** The size of the transcript that this was read from. */
  size: number;
  models: Record<string, Tokens>;
  costUsd?: number;
}

const ledgerDir = (project: Project) => join(project.paths.projectState, "usage");

/** Brings the entries of a home's sessions up to date, or only that of session `id`. */
export function recordUsage(
  project: Project,
  workspace: Workspace,
  { provider }: HomeName,
  state: StateFolder,
  id?: string,
): void {
  const sessions = id ? [findSession(state.provider, state, id) ?? []].flat() : listSessions(state.provider, state);
  const fork = isFork(workspace) ? workspace.name : undefined;
  for (const { id, path } of sessions) {
    // A box chooses its session ids, so each workspace has its own range of names.
    const file = new StateFile<LedgerEntry>(
      join(ledgerDir(project), `${ownerOf(workspace)}-${provider}-${id}.json`),
      1,
    );
    const size = state.size(path);
    if (size === 0 || size === file.read()?.size) continue;
    const { usage, costUsd } = parseTranscript(state.provider, state.read(path) ?? "");
    file.write({ fork, provider, size, models: Object.fromEntries(usage), costUsd });
  }
}

export function readLedger(project: Project): LedgerEntry[] {
  const dir = ledgerDir(project);
  const names = existsSync(dir) ? readdirSync(dir).filter((name) => name.endsWith(".json")) : [];
  return names.flatMap((name) => new StateFile<LedgerEntry>(join(dir, name), 1).read() ?? []);
}
