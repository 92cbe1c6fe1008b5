import { symlinkSync } from "node:fs";
import { basename, dirname } from "node:path";
import { UntrustedDir } from "@coop/gitops";
import type { Project } from "../config/index.ts";
import type { Inspection } from "./inspect.ts";

const MAX_FILE_BYTES = 2 ** 31 - 1;

/** Repeats a fork's uncommitted changes in a clone of its HEAD. Ignored and hidden files stay behind. */
export async function copyUncommitted(
  project: Project,
  { clone, head, fork }: Inspection,
  path: string,
): Promise<void> {
  const { hiddenPathsFor } = await import("../box/index.ts");
  const hidden = hiddenPathsFor(project);
  const { modified, untracked } = await clone.status(head, { everyFile: true });
  const target = new UntrustedDir(path);
  const visible = (paths: string[]) => paths.filter((file) => !hidden.isHidden(file));
  const isRepository = (file: string) => file.endsWith("/") || fork.submodules.some((module) => module.path === file);
  const files = visible([...modified, ...untracked]);

  for (const file of files.filter(isRepository)) {
    project.host.notify({
      level: "warning",
      message: `Changes in ${file} were not copied: it is a repository itself.`,
    });
  }
  for (const file of visible(modified)) if (!isRepository(file)) target.remove(file);
  for (const file of files.filter((file) => !isRepository(file))) {
    const found = statIfReachable(clone.dir, file);
    if (!found || found.isDirectory()) continue;
    target.remove(file);
    if (found.isFile()) {
      target.write(file, clone.dir.read(file, { maxBytes: MAX_FILE_BYTES }) ?? "", { mode: found.mode & 0o777 });
    } else if (found.isSymbolicLink()) {
      const link = (held: string) => symlinkSync(clone.dir.readLink(file) ?? "", `${held}/${basename(file)}`);
      target.within(dirname(file), link, { create: true });
    }
  }
}

/** A file is gone when a folder above it has become a file or a symlink. */
function statIfReachable(dir: UntrustedDir, file: string): ReturnType<UntrustedDir["stat"]> {
  return dirname(file) === "." || statIfReachable(dir, dirname(file))?.isDirectory() ? dir.stat(file) : undefined;
}
