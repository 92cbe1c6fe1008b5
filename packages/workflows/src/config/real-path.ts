import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** Resolves the symlinks in an absolute path, whose last parts need not exist yet. */
export function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPathOf(dirname(path)), basename(path));
}
