import { runBox } from "../box/index.ts";
import type { Step } from "./config.ts";
import { lineBuffer } from "./log.ts";
import type { Run } from "./run.ts";
import { Watchdog } from "./watchdog.ts";

const OUTPUT_KEPT = 64 * 1024;

export interface StepRequest {
  /** Called only if an agent runs. */
  prompt(): string | Promise<string>;
  env?: Record<string, string>;
  readOnly?: boolean;
}

export interface StepResult {
  /** Why the step did not pass, in words that follow its name. */
  failure?: string;
  /** An agent's last message, or the end of a command's output. */
  text: string;
}

/** Runs a step's command, or else its agent, in a box. Rejects if the loop is stopped. */
export async function runStep(run: Run, step: Step, request: StepRequest): Promise<StepResult> {
  run.signal.throwIfAborted();
  run.worktree.mayHaveChanged();
  if (step.command) return runCommand(run, step, { ...request, argv: step.command });
  const { runAgentStep } = await import("./agent-step.ts");
  return runAgentStep(run, step, request);
}

async function runCommand(run: Run, step: Step, { argv, env, readOnly }: StepRequest & { argv: string[] }) {
  using watchdog = new Watchdog(step.limits, run.signal);
  const lines = lineBuffer(run.show);
  let text = "";
  const onOutput = (output: string) => {
    watchdog.heard();
    lines.push(output);
    text = (text + output).slice(-OUTPUT_KEPT);
  };
  const request = { ...run.box, workspace: run.site.workspace, argv, env, readOnly, signal: watchdog.signal };
  const code = await watchdog.guard(runBox(run.project, { ...request, stdio: "pipe", onOutput })).finally(lines.flush);
  return { failure: watchdog.verdict ?? (code === 0 ? undefined : `exited with ${code}`), text };
}
