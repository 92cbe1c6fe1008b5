import type { Host } from "../../core/host.ts";

const INTERVAL_MS = 500;
/** Slow work is spaced out, so that it never takes more than a small share of a core. */
const REST_PER_MS_OF_WORK = 20;

/**
 * Does `chore` again and again while `job` runs, and a last time when it has ended, however it ends. An agent can leave
 * its files in any state for a moment, so only a failure of that last time is worth a warning.
 */
export async function repeat<T>(host: Host, chore: (last: boolean) => void, job: () => Promise<T>): Promise<T> {
  const attempt = (last: boolean) => {
    try {
      chore(last);
    } catch (error) {
      if (last) host.notify({ level: "warning", message: (error as Error).message });
    }
  };
  const tick = () => {
    const start = performance.now();
    attempt(false);
    timer = setTimeout(tick, INTERVAL_MS + (performance.now() - start) * REST_PER_MS_OF_WORK);
  };
  let timer = setTimeout(tick, INTERVAL_MS);
  try {
    return await job();
  } finally {
    clearTimeout(timer);
    attempt(true);
  }
}
