import { readdirSync, type Stats, statSync } from "node:fs";
import { accountFiles, hostsFile } from "../../files/etc.ts";
import type { BoxPlan } from "../driver.ts";
import { FIRST_FILE } from "./descriptors.ts";
import { DNS_ADDRESS } from "./route.ts";
import { boxAccount } from "./system.ts";

/** What programs need from `/etc`. The rest may hold passwords, keys or tokens, so it is left out. */
const NAMES =
  /^(alternatives|ca-certificates|crypto-policies|fonts|inputrc|java.*|ld\.so\.cache|localtime|mime\.types|os-release|debian_version|protocols|services|terminfo)$/;
const PATHS = [
  "ssl/certs",
  "ssl/cert.pem",
  "ssl/openssl.cnf",
  "pki/ca-trust",
  "pki/tls/certs",
  "pki/tls/cert.pem",
  "pki/tls/openssl.cnf",
  "maven/m2.conf",
  "maven/logging",
];

const READABLE_BY_ALL = 0o004;

export interface Etc {
  arguments: string[];
  /** Host files that bubblewrap must find open, from the descriptor `FIRST_FILE` on. */
  copies: string[];
}

/** The box's `/etc`. Files are copied into its read-only root, since a copy takes a fifth of the time of a mount. */
export function planEtc(plan: BoxPlan): Etc {
  const etc: Etc = { arguments: [], copies: [] };
  const copy = (source: string, target: string) => {
    etc.arguments.push("--perms", "0644", "--file", String(FIRST_FILE + etc.copies.length), target);
    etc.copies.push(source);
  };
  for (const name of [...readdirSync("/etc").filter((entry) => NAMES.test(entry)), ...PATHS]) {
    const path = `/etc/${name}`;
    const stats = ifReachable(path);
    if (stats?.isFile() && stats.mode & READABLE_BY_ALL) copy(path, path);
    else if (stats) etc.arguments.push("--ro-bind-try", path, path);
  }
  for (const [name, text] of Object.entries(ownFiles(plan))) copy(plan.scratch.file(name, text), `/etc/${name}`);
  return etc;
}

function ownFiles({ hosts, routed }: BoxPlan): Record<string, string> {
  return {
    ...accountFiles(boxAccount()),
    hosts: hostsFile(hosts),
    ...(routed && { "resolv.conf": `nameserver ${DNS_ADDRESS}\n` }),
  };
}

function ifReachable(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
