import { readFileSync } from "node:fs";
import type { Socket } from "node:net";
import { endianness } from "node:os";

/** 127.0.0.1, as the kernel's table of connections spells it. */
const LOOPBACK = endianness() === "LE" ? "0100007F" : "7F000001";

const endpoint = (port = 0) => `${LOOPBACK}:${port.toString(16).toUpperCase().padStart(4, "0")}`;

/** Whether the other end of a connection belongs to this process's user. Only Linux tells; elsewhere it is assumed. */
export function isFromOwnUser({ remoteAddress, remotePort, localPort }: Socket): boolean {
  if (process.platform !== "linux") return true;
  if (remoteAddress !== "127.0.0.1") return false;
  const ends = ` ${endpoint(remotePort)} ${endpoint(localPort)} `;
  const row = readFileSync("/proc/net/tcp", "utf8")
    .split("\n")
    .find((line) => line.includes(ends));
  const owner = row?.trim().split(/\s+/)[7];
  return owner === `${process.getuid?.()}`;
}
