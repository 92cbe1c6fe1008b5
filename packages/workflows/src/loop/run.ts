import { existsSync } from "node:fs";
import type { TaskQueue } from "@coop/tasks";
import type { BoxRequest } from "../box/index.ts";
import { isWithin } from "../box/workspace.ts";
import type { Project } from "../config/index.ts";
import type { Notice } from "../core/host.ts";
import { openQueue, queueAt } from "../tasks/queue.ts";
import { type LoopConfig, readLoopConfig } from "./config.ts";
import { Ledger } from "./ledger.ts";
import type { LoopLog } from "./log.ts";
import type { LoopOptions } from "./loop.ts";
import { Rotation } from "./rotation.ts";
import { TaskCopies } from "./task-copy.ts";
import type { Worksite } from "./worksite.ts";
import { Worktree } from "./worktree.ts";

/** What the parts of one running loop share. */
export interface Run {
  /** Its host's notices also go to the loop's log. */
  project: Project;
  site: Worksite;
  config: LoopConfig;
  ledger: Ledger;
  /** The queues that new tasks come from. */
  source: TaskQueue;
  /** Those, and any that this workspace took tasks from before. */
  queue: TaskQueue;
  copies: TaskCopies;
  worktree: Worktree;
  rotation: Rotation;
  /** What every step's box is started with. */
  box: Pick<BoxRequest, "egress" | "mounts">;
  signal: AbortSignal;
  say(message: string): void;
  warn(message: string): void;
  /** Takes whole lines that a step printed. */
  show(lines: string): void;
}

export async function createRun(parent: Project, site: Worksite, log: LoopLog, options: LoopOptions): Promise<Run> {
  const warned = new Set<string>();
  const notify = (notice: Notice) => {
    // Each box would repeat the same warnings.
    if (warned.has(notice.message)) return;
    if (notice.level === "warning") warned.add(notice.message);
    if (notice.level !== "progress") log.note(notice.message);
    parent.host.notify(notice);
  };
  const project = { ...parent, host: { ...parent.host, notify } };
  const warn = (message: string) => notify({ level: "warning", message });
  const config = await readLoopConfig(project, options.target);
  const source = openQueue(project, options);
  const ledger = new Ledger(site.stateDir);
  const queue = queueAt(project, [...source.dirs, ...ledger.state.queues]);
  // A queue that lies in the checkout is read-only there, so that only the host decides what is done.
  const guarded = site.fork ? [] : queue.dirs.filter((dir) => isWithin(project.root, dir) && existsSync(dir));
  return {
    project,
    site,
    config,
    ledger,
    source,
    queue,
    copies: new TaskCopies(site.workspace.path, warn),
    worktree: new Worktree(project, site.workspace, guarded),
    rotation: new Rotation(),
    box: { egress: options.egress, mounts: guarded.map((source) => ({ source, readOnly: true })) },
    signal: options.signal ?? new AbortController().signal,
    say: (message) => notify({ level: "info", message }),
    warn,
    show(lines) {
      log.write(lines);
      options.onOutput?.(lines);
    },
  };
}
