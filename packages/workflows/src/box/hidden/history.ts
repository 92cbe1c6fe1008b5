import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Git, listPaths } from "@coop/gitops";
import { hostEnvironment } from "../../config/host-environment.ts";
import type { Project } from "../../config/index.ts";
import { StateFile } from "../../core/state-file.ts";
import { type Workspace, workspaceStateDir } from "../workspace.ts";

interface Search {
  paths: string[];
  tips: string[];
  found: string[];
}

/** Warns of files that a `.coopignore` hides and that git can still show. Each commit is searched only once. */
export async function warnIfInHistory(project: Project, workspace: Workspace, paths: string[]): Promise<void> {
  if (paths.length === 0 || workspace.kind === "scratch") return;
  const git = new Git({ cwd: project.root, env: hostEnvironment(project), variables: { GIT_LITERAL_PATHSPECS: "1" } });
  // A box on the checkout has every branch, and a fork has only the one that it came from.
  const revisions = workspace.kind === "checkout" ? ["--all", "HEAD"] : ["HEAD"];
  const tips = await git.lines(["rev-parse", "--revs-only", ...revisions]);
  const file = new StateFile<Search>(join(workspaceStateDir(project, workspace.path), "history.json"), 1, {
    expendable: true,
  });
  const saved = file.read();
  let search = saved && isDeepStrictEqual(saved.paths, paths) ? saved : { paths, tips: [], found: [] };

  if (!isDeepStrictEqual(search.tips, tips)) {
    // Once something was found, history may have been rewritten to remove it, so all of it is searched again.
    const searched = search.found.length === 0 ? search.tips.map((tip) => `^${tip}`) : [];
    const input = `${[...tips, ...searched, "--", ...paths.filter((path) => !path.includes("\n"))].join("\n")}\n`;
    const flags = ["--format=", "--name-only", "-z", "--no-renames", "--full-history", "--no-show-signature", "--root"];
    const names = await git.fields(["log", ...flags, "--ignore-missing", "--stdin"], { input, expect: [0, 128] });
    search = { paths, tips, found: [...new Set(names)].sort() };
    file.write(search);
  }
  if (search.found.length === 0) return;
  project.host.notify({
    level: "warning",
    message: `.coopignore hides these files, but they are in git history, where the box can still read them:${listPaths(search.found)}`,
  });
}
