import { withSafePath } from "@coop/sandbox";
import type { Project } from "./project.ts";

/** The user's environment, less the folders on PATH where a box could put a `git` or a `find` of its own. */
export function hostEnvironment({ host, root, paths }: Project) {
  return withSafePath(host.env, [root, paths.forks]);
}
