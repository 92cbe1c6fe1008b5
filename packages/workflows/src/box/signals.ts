import type { Box } from "@coop/sandbox";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** How long a command has to wind up after the host was told to end. */
const GRACE_MS = 10_000;

/** Passes this process's signals to the box, so that coop outlives it and can put things away. */
export function forwardSignals(box: Box): Disposable {
  let deadline: NodeJS.Timeout | undefined;
  const forward = (signal: NodeJS.Signals) => {
    box.kill(signal);
    // Ctrl-C means "stop this step" to many programs; the other two mean "end".
    if (signal !== "SIGINT") deadline ??= setTimeout(() => box.kill("SIGKILL"), GRACE_MS);
  };
  for (const signal of SIGNALS) process.on(signal, forward);
  return {
    [Symbol.dispose]() {
      clearTimeout(deadline);
      for (const signal of SIGNALS) process.off(signal, forward);
    },
  };
}
