import { BOX_HOME, BOX_HOSTNAME, SYSTEM_PATH } from "../../constants.ts";
import { type Account, accountFiles, hostAccount, hostsFile } from "../../files/etc.ts";
import { isWithin, realPath } from "../../support/paths.ts";
import type { BoxPlan } from "../driver.ts";
import { type Mounting, mountTable } from "./mounts.ts";
import { DNS_ADDRESS } from "./route.ts";
import { FD } from "./scripts.ts";
import { SYSTEM_FOLDERS, SYSTEM_SETTINGS, systemArguments } from "./system.ts";
import { findToolchains } from "./toolchains.ts";

/** Who the user is in the box. Root gets an ordinary id there, since some programs refuse to run as root. */
export function boxAccount(): Account {
  const { uid, gid } = hostAccount();
  return { uid: uid || 1000, gid: gid || 1000 };
}

/** Describes the box to bubblewrap. `files` are the sandbox's own: their content, by their path in the box. */
export function bubblewrapArguments(plan: BoxPlan, files: Record<string, string>, mounting: Mounting): string[] {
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
    ...Object.entries({ ...etcFiles(plan), ...files, ...mountTable(mounting) }).map(([target, content]) => [
      "--ro-bind",
      scratch.file(target.replaceAll("/", "-"), content),
      target,
    ]),
    ...[...toolchains.mounts].map(([target, source]) => ["--ro-bind", source, target]),
    mounting.arguments,
    ["--remount-ro", "/", "--chdir", plan.cwd],
    ...Object.entries(env).map(([name, value]) => ["--setenv", name, value]),
  ].flat();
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
