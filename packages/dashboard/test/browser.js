// Shared by the tests and the benchmark.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const chromiumPath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);

export function launchChromium() {
  return chromium.launch({ executablePath: chromiumPath, args: ["--disable-gpu", "--disable-quic"] });
}

/** The link that a `coop ui` process prints first. */
export function linkOf(child) {
  return new Promise((resolve, reject) => {
    child.stdout.once("data", (chunk) => resolve(String(chunk).split("\n")[0]));
    child.once("exit", (code) => reject(new Error(`coop ui exited with ${code}`)));
  });
}
