import { existsSync } from "node:fs";
import { join } from "node:path";
import { guardInnerForks } from "../checkout/inner-forks.ts";
import type { Project } from "../config/index.ts";
import { CoopError, hasCode } from "../core/error.ts";
import { StateFile } from "../core/state-file.ts";

const HINT = "Point COOP_FORKS_DIR at a folder of this repository's own, outside it.";

function ownerFile({ paths }: Project): StateFile<{ parent: string }> {
  return new StateFile(join(paths.forksState, "project.json"), 1);
}

/** Refuses a forks folder that a box on the checkout could write, that holds the checkout, or that is another's. */
export function requireOwnForksFolder(project: Project): void {
  const { root, paths } = project;
  if (`${paths.forks}/`.startsWith(`${root}/`) || root.startsWith(join(paths.forks, "/"))) {
    throw new CoopError("bad-forks-folder", `Forks cannot be kept in ${paths.forks}: it overlaps ${root}.`, {
      hint: HINT,
    });
  }
  guardInnerForks(project);
  const owner = ownerFile(project).read()?.parent;
  if (owner && owner !== root && existsSync(join(owner, ".git"))) {
    throw new CoopError("bad-forks-folder", `${paths.forks} holds the forks of ${owner}.`, { hint: HINT });
  }
}

/** Marks the folder as this checkout's, so that a command run inside a fork finds its way to the parent. */
export function claimForksFolder(project: Project): void {
  const file = ownerFile(project);
  try {
    guardInnerForks(project, { create: true });
    if (file.read()?.parent !== project.root) file.write({ parent: project.root });
  } catch (cause) {
    if (!hasCode(cause, "EACCES", "EPERM", "EROFS")) throw cause;
    const message = `Forks cannot be kept in ${project.paths.forks}: it cannot be written.`;
    throw new CoopError("bad-forks-folder", message, { hint: HINT, cause });
  }
}
