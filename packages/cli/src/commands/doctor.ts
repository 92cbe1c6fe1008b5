import type { Finding } from "@coop/workflows/doctor";
import type { Command } from "commander";
import { exitCodes } from "../terminal/exit-codes.ts";
import { currentHost } from "../terminal/host.ts";
import { print, printJson, style } from "../terminal/output.ts";
import { examples } from "./help.ts";

const COLOURS = { ok: "green", warning: "yellow", failed: "red", skipped: "dim" } as const;

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("Start real boxes and prove that each protection holds on this machine")
    .option("--json", "print the findings as JSON")
    .addHelpText("after", examples("coop doctor", "COOP_RUNTIME=docker coop doctor"))
    .action(doctor);
}

async function doctor({ json }: { json?: boolean }): Promise<void> {
  const { runDoctor } = await import("@coop/workflows/doctor");
  const checks: Finding[] = [];
  for await (const finding of runDoctor(currentHost())) {
    checks.push(finding);
    if (json) continue;
    const { status, title, detail, hint } = finding;
    print(style(COLOURS[status], status.padEnd(7)), style("bold", `${title}:`), detail);
    if (hint) print(" ".repeat(7), hint);
  }
  const ok = checks.every(({ status }) => status !== "failed");
  if (json) printJson({ ok, checks });
  if (!ok) process.exitCode = exitCodes.failure;
}
