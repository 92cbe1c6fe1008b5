import { type Environment, withSafePath } from "@coop/sandbox";
import type { Project } from "./project.ts";

/** No box can make a folder unsafe that was safe before, so each project's are looked at once. */
const known = new WeakMap<Project, Environment>();

/** The user's environment, less the folders on PATH where a box could put a `git` or a `find` of its own. */
export function hostEnvironment(project: Project): Environment {
  const env = known.get(project) ?? withSafePath(project.host.env, [project.root, project.paths.forks]);
  known.set(project, env);
  return env;
}
