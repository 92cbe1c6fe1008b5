import { rmSync } from "node:fs";
import type { Project } from "../config/index.ts";
import { type Workspace, workspaceStateDir } from "./workspace.ts";

/** Forgets a workspace that is being removed. Its ports are free again once its folder is gone. */
export async function releaseWorkspace(project: Project, workspace: Workspace): Promise<void> {
  rmSync(workspaceStateDir(project, workspace.path), { recursive: true, force: true });
}
