import { delimiter, isAbsolute } from "node:path";
import type { Project } from "./project.ts";

/** The user's environment, less the folders on PATH where a box could put a `git` or a `find` of its own. */
export function hostEnvironment({ host, root }: Project) {
  const isSafe = (dir: string) => isAbsolute(dir) && !`${dir}/`.startsWith(`${root}/`);
  return { ...host.env, PATH: host.env.PATH?.split(delimiter).filter(isSafe).join(delimiter) || "/usr/bin:/bin" };
}
