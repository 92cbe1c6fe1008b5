import { BOX_HOME, BOX_HOSTNAME, SYSTEM_PATH } from "../../constants.ts";
import { SandboxError } from "../../error.ts";
import { type Account, accountFiles, hostAccount, hostsFile } from "../../files/etc.ts";
import { PINS_DIR } from "../../files/layout.ts";
import { isWithin, realPath } from "../../support/paths.ts";
import type { BoxPlan } from "../driver.ts";
import { DNS_ADDRESS } from "./route.ts";
import { FD } from "./scripts.ts";
import { SYSTEM_FOLDERS, SYSTEM_SETTINGS, systemArguments } from "./system.ts";
import { findToolchains } from "./toolchains.ts";

/** bubblewrap takes 9,000 arguments, three for each mount. */
const MOST_MOUNTS = 2500;

/** Who the user is in the box. Root gets an ordinary id there, since some programs refuse to run as root. */
export function boxAccount(): Account {
  const { uid, gid } = hostAccount();
  return { uid: uid || 1000, gid: gid || 1000 };
}

/** Describes the box to bubblewrap. `files` are the sandbox's own: their content, by their path in the box. */
export function bubblewrapArguments(plan: BoxPlan, files: Record<string, string>): string[] {
  const { options, hostEnv, mounts, scratch } = plan;

  const privateFolders = (options.privateFolders ?? []).flatMap((folder) => realPath(folder) ?? []);
  const writable = mounts.filter(({ readOnly }) => !readOnly).map(({ source }) => source);
  const toolchains = findToolchains(hostEnv, privateFolders, writable);
  const path = [...new Set([...(options.path ?? []), ...toolchains.path, ...SYSTEM_PATH])].join(":");
  const env = { ...toolchains.env, PATH: path, ...plan.env };
  const covered = [...SYSTEM_SETTINGS, ...privateFolders, hostEnv.HOME ?? "/"]
    .flatMap((folder) => realPath(folder) ?? [])
    .filter((folder) => SYSTEM_FOLDERS.some((system) => folder !== system && isWithin(folder, system)));

  return [
    ["--unshare-user", "--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
    ["--uid", String(boxAccount().uid), "--gid", String(boxAccount().gid), "--hostname", BOX_HOSTNAME],
    ["--cap-drop", "ALL", "--new-session", "--die-with-parent", "--seccomp", String(FD.seccomp)],
    ["--info-fd", String(FD.info), "--userns-block-fd", String(FD.mapped)],
    systemArguments(),

    ...["/tmp", "/var/tmp", BOX_HOME, ...covered, ...toolchains.writable].map((folder) => ["--tmpfs", folder]),
    ...Object.entries({ ...etcFiles(plan), ...files }).map(([target, content]) => [
      "--ro-bind",
      scratch.file(target.replaceAll("/", "-"), content),
      target,
    ]),
    ...[...toolchains.mounts].map(([target, source]) => ["--ro-bind", source, target]),
    mountArguments(plan),
    ["--remount-ro", "/", "--chdir", plan.cwd],
    ...Object.entries(env).map(([name, value]) => ["--setenv", name, value]),
  ].flat();
}

/**
 * bubblewrap's time grows with the square of the mounts. So the second view goes without its masks, and is covered as
 * a whole: its mounts pin their folders all the same.
 */
function mountArguments({ mounts, scratch }: BoxPlan): string[] {
  const needed = mounts.filter(({ source, target }) => !(isWithin(target, PINS_DIR) && isWithin(source, scratch.path)));
  checkMounts(needed);
  const binds = needed.flatMap(({ source, target, readOnly }) => [readOnly ? "--ro-bind" : "--bind", source, target]);
  return [...binds, "--tmpfs", PINS_DIR];
}

function checkMounts(mounts: BoxPlan["mounts"]): void {
  const volume = mounts.find((mount) => mount.volume);
  if (volume) {
    throw new SandboxError("unsupported", `bubblewrap has no volumes, so ${volume.source} cannot be mounted.`, {
      hint: "Mount a folder by its absolute path, or use Docker.",
    });
  }
  if (mounts.length > MOST_MOUNTS) {
    throw new SandboxError(
      "unsupported",
      `The box needs ${mounts.length} mounts, and bubblewrap takes ${MOST_MOUNTS}.`,
      {
        hint: "Hide whole folders in place of the files in them.",
      },
    );
  }
}

function etcFiles({ hosts, routed }: BoxPlan): Record<string, string> {
  const { passwd, group } = accountFiles(boxAccount());
  return {
    "/etc/passwd": passwd,
    "/etc/group": group,
    "/etc/hosts": hostsFile(hosts),
    ...(routed && { "/etc/resolv.conf": `nameserver ${DNS_ADDRESS}\n` }),
  };
}
