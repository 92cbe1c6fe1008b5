/// <reference path="./fs-native-extensions.d.ts" />
import { closeSync, openSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** Gives up a kernel lock. The kernel does the same when the holder dies. */
export type Unlock = () => void;

export async function tryLock(path: string): Promise<Unlock | undefined> {
  const { default: kernel } = await import("fs-native-extensions");
  let fd: number | undefined = openSync(path, "a+", 0o600);
  const unlock = () => {
    if (fd !== undefined) closeSync(fd);
    fd = undefined;
  };
  if (kernel.tryLock(fd)) return unlock;
  unlock();
  return undefined;
}

export async function withLock<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  for (;;) {
    const unlock = await tryLock(path);
    if (!unlock) {
      await sleep(5);
      continue;
    }
    try {
      return await work();
    } finally {
      unlock();
    }
  }
}
