import { recoverCheckout } from "@coop/workflows/checkout";
import { openProject, type Project } from "@coop/workflows/config";
import { currentHost } from "./host.ts";

/** The project that this command is for, with the commits of any interrupted run back in it. Import it lazily. */
export async function currentProject(): Promise<Project> {
  const project = await openProject(currentHost());
  await recoverCheckout(project);
  return project;
}
