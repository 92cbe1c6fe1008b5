import { type Stats, symlinkSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { UntrustedDir } from "./untrusted-dir.ts";

const MAX_FILE_BYTES = 2 ** 31 - 1;

/** Describes an entry as git sees it: it is gone when a folder above it has become a file or a symlink. */
export function statIfReachable(dir: UntrustedDir, path: string): Stats | undefined {
  return dirname(path) === "." || statIfReachable(dir, dirname(path))?.isDirectory() ? dir.stat(path) : undefined;
}

/** Copies a file with its mode, or a symlink as a symlink, to a free path. `found` describes it. */
export function copyEntry(source: UntrustedDir, target: UntrustedDir, path: string, found: Stats): void {
  if (found.isFile()) {
    target.write(path, source.read(path, { maxBytes: MAX_FILE_BYTES }) ?? "", { mode: found.mode & 0o777 });
  } else if (found.isSymbolicLink()) {
    const link = (held: string) => symlinkSync(source.readLink(path) ?? "", `${held}/${basename(path)}`);
    target.within(dirname(path), link, { create: true });
  }
}
