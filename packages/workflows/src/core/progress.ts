import type { Host } from "./host.ts";

/** Work that ends sooner than this shows no progress. */
export const SLOW_MS = 500;

/** A line of progress that goes again on disposal, since what a box prints next would not replace it. */
export function progressLine(host: Host, message: string): Disposable & { show(): void } {
  let shown = false;
  return {
    show() {
      shown = true;
      host.notify({ level: "progress", message });
    },
    [Symbol.dispose]() {
      if (shown) host.notify({ level: "progress", message: "" });
    },
  };
}
