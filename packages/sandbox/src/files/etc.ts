import { BOX_HOME, BOX_HOSTNAME, BOX_USER } from "../constants.ts";

export interface Account {
  uid: number;
  gid: number;
}

export function hostAccount(): Account {
  return { uid: process.getuid?.() ?? 0, gid: process.getgid?.() ?? 0 };
}

/** The box's `/etc/passwd` and `/etc/group`. Programs such as ssh refuse to run as a user who has no name. */
export function accountFiles({ uid, gid }: Account): { passwd: string; group: string } {
  return {
    passwd: `${BOX_USER}:x:${uid}:${gid}::${BOX_HOME}:/bin/sh\nroot:x:0:0::/root:/bin/sh\nnobody:x:65534:65534::/:/bin/false\n`,
    group: `${BOX_USER}:x:${gid}:\nroot:x:0:\nnogroup:x:65534:\n`,
  };
}

/** The box's `/etc/hosts`, with these names added. */
export function hostsFile(hosts: ReadonlyMap<string, string>): string {
  const names = [...hosts].map(([name, address]) => `${address} ${name}\n`).join("");
  return `127.0.0.1 localhost ${BOX_HOSTNAME}\n::1 localhost\n${names}`;
}
