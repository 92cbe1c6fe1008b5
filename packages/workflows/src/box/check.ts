import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { findRuntime, type Runtime } from "@coop/sandbox";
import { hostEnvironment } from "../checkout/survey.ts";
import type { Project } from "../config/index.ts";
import { CoopError } from "../core/error.ts";
import { networkRequest } from "../net/grants.ts";
import { envWithPinnedClis } from "./images.ts";
import { type RunArgs, translateRunArgs } from "./run-args.ts";

export interface BoxCheck {
  isolated?: boolean;
  programs?: readonly string[];
}

/** Fails as `startBox` would on a missing runtime, a wrong setting or a refused mount, before anything is created. */
export async function checkBox(project: Project, check: BoxCheck = {}): Promise<{ runtime: Runtime; extra: RunArgs }> {
  const extra = translateRunArgs(project);
  networkRequest(project);
  const runtime = await findRuntime(project.settings.runtime, hostEnvironment(project));
  if (runtime.name === "bubblewrap") for (const program of check.programs ?? []) requireProgram(project, program);
  if (check.isolated) await (await import("./isolation.ts")).inspectMounts(project, extra.mounts, runtime);
  return { runtime, extra };
}

function requireProgram(project: Project, program: string): void {
  const folders = envWithPinnedClis(project).PATH?.split(delimiter) ?? [];
  if (program.includes("/") || folders.some((folder) => existsSync(join(folder, program)))) return;
  throw new CoopError("program-missing", `${program} is not installed.`, {
    hint: `Run \`coop build\` to install the pinned agent CLIs, or put ${program} on your PATH.`,
  });
}
