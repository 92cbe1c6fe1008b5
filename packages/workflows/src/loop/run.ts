import type { TaskQueue } from "@coop/tasks";
import type { BoxRequest } from "../box/index.ts";
import type { Project } from "../config/index.ts";
import type { LoopConfig } from "./config.ts";
import type { Ledger } from "./ledger.ts";
import type { Rotation } from "./rotation.ts";
import type { TaskCopies } from "./task-copy.ts";
import type { Worksite } from "./worksite.ts";
import type { Worktree } from "./worktree.ts";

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
