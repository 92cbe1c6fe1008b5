import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { hasCode } from "./error.ts";

interface Addon {
  tryLock(fd: number, offset: number, length: number, exclusive: boolean): void;
}

let addon: Addon | undefined;

/** The package's own loader takes a tenth of a quick command's time to find this file, so it is named directly. */
function loadAddon(): Addon {
  const require = createRequire(import.meta.url);
  const prebuilds = join(dirname(require.resolve("fs-native-extensions/package")), "prebuilds");
  return require(join(prebuilds, `${process.platform}-${process.arch}`, "fs-native-extensions.node"));
}

/** Locks the whole of an open file, or gives false if another holder is in the way. */
export function lockFile(fd: number, shared: boolean): boolean {
  addon ??= loadAddon();
  try {
    addon.tryLock(fd, 0, 0, !shared);
    return true;
  } catch (error) {
    if (hasCode(error, "EAGAIN")) return false;
    throw error;
  }
}
