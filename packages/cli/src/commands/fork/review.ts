import type { Egress } from "@coop/workflows/config";
import * as workflow from "@coop/workflows/review";
import { exitCodes } from "../../terminal/exit-codes.ts";
import { printJson, printLines, showProgressIfSlow } from "../../terminal/output.ts";
import { currentProject } from "../../terminal/project.ts";
import { describeGate, describePlan, leftOut } from "./dossier.ts";

interface ReviewFlags {
  stat?: boolean;
  tool?: boolean;
  open?: boolean;
  gate?: boolean;
  json?: boolean;
  egress?: Egress;
}

export async function review(name: string, flags: ReviewFlags): Promise<void> {
  const project = await currentProject();
  showProgressIfSlow(project, `Reading ${name}…`);
  using review = await workflow.reviewFork(project, name);
  const { dossier } = review;
  const gateResult = flags.gate ? await workflow.gateReview(project, review, { egress: flags.egress }) : undefined;
  if (gateResult?.status === "failed" || gateResult?.status === "conflict") process.exitCode = exitCodes.failure;
  if (flags.json) return printJson({ ...dossier, gateResult });

  const lines = [...describePlan(dossier), ...(gateResult ? [[], describeGate(gateResult)] : [])];
  const { reviewCommand } = project.settings;
  if (flags.stat || flags.tool || flags.open || reviewCommand || dossier.files.length === 0) printLines(lines);
  else {
    const { page, patchLines } = await import("../../terminal/pager.ts");
    await page(await workflow.findPager(project), lines.concat([[]]), patchLines(workflow.readPatch(review)));
  }
  for (const message of leftOut(dossier)) project.host.notify({ level: "warning", message });

  let code = 0;
  if (flags.tool) code = await workflow.showInDifftool(review);
  else if (flags.open) code = await workflow.showInEditor(project, review);
  else if (reviewCommand && !flags.stat) code = await workflow.showInReviewCommand(project, review, reviewCommand);
  process.exitCode ||= code;
}
