// Where setup leaves what the Docker tests need. Plain JavaScript, because setup runs before anything is installed.
import { spawnSync } from "node:child_process";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { cacheDir } from "../../../scripts/lib/paths.js";

/** Raise the number when the image's content changes. */
export const baseImage = "coop-test-base:1";
export const baseImageArchive = join(cacheDir, `${baseImage.replace(":", "-")}.tar`);

export const composeDir = join(cacheDir, "compose");

/** The folder that holds a `docker-compose` of version 2 or later, if there is one. */
export function findCompose() {
  const plugins = ["/usr/local/lib", "/usr/lib", "/usr/libexec"].map((folder) => `${folder}/docker/cli-plugins`);
  const folders = [
    join(composeDir, "bin"),
    join(homedir(), ".docker/cli-plugins"),
    ...plugins,
    ...process.env.PATH.split(delimiter),
  ];
  return folders.find((folder) => {
    const { stdout } = spawnSync(join(folder, "docker-compose"), ["version", "--short"], { encoding: "utf8" });
    return Boolean(stdout) && !stdout.startsWith("1.");
  });
}
