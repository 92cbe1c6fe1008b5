import { homedir } from "node:os";
import { join, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "..", "..");

/** Holds what is slow to make, outside the checkout, so that every clone shares it. */
export const cacheDir = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "coop-dev");

export const coopBin = join(root, "packages", "cli", "dist", "coop.cjs");
