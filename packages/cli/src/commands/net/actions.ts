import type { Egress, Project } from "@coop/workflows/config";
import * as net from "@coop/workflows/net";
import { exitCodes } from "../../terminal/exit-codes.ts";
import { print, printJson, talk } from "../../terminal/output.ts";
import { currentProject } from "../../terminal/project.ts";
import { confirm, requireConsent } from "../../terminal/prompt.ts";
import { describeMode, printNetwork, printRuns } from "./render.ts";

export async function show({ json, egress }: { json?: boolean; egress?: Egress }): Promise<void> {
  const view = net.describeNetwork(await currentProject(), { egress });
  if (json) printJson(view);
  else printNetwork(view);
}

export async function runs({ json }: { json?: boolean }): Promise<void> {
  const runs = await net.listRuns(await currentProject());
  if (json) printJson({ runs });
  else if (runs.length > 0) printRuns(runs);
  else talk("No box has run in this project yet.");
}

export async function exportAll(): Promise<void> {
  const project = await currentProject();
  printJson({ ...net.describeNetwork(project), runs: await net.listRuns(project) });
}

export async function allow(hosts: string[]): Promise<void> {
  const project = await currentProject();
  print(`Allowed ${(await net.allowHosts(project, hosts)).join(", ")} for this project.`);
  const policy = net.networkPolicy(project);
  if (policy.egress !== "filtered") talk(`Rules apply to filtered boxes only. ${describeMode(policy)}`);
}

export async function revoke(hosts: string[]): Promise<void> {
  const project = await currentProject();
  if (hosts.length === 0) {
    await net.revokeAll(project);
    print("Revoked every allowed host and the approval.");
  } else print(`Revoked ${(await net.revokeHosts(project, hosts)).join(", ")}.`);
  talkOfMode(project);
}

export async function approveRequest({ yes }: { yes?: boolean }): Promise<void> {
  const project = await currentProject();
  const request = net.networkRequest(project);
  if (net.isApproved(project, request)) return talk("There is nothing new to approve.");
  print(`.agent/project.yaml in ${project.root} asks for:`);
  print("  egress:", request.egress ?? "(not set)");
  for (const host of request.allow) print("  allow:", host);
  requireConsent(yes, "coop approve");
  if (yes || (await confirm("Grant this to the project's boxes on this machine?"))) {
    await net.approve(project, request);
    talk("Approved.");
  } else process.exitCode = exitCodes.failure;
  talkOfMode(project);
}

function talkOfMode(project: Project): void {
  talk(describeMode(net.networkPolicy(project)));
}
