/** Aborts on Ctrl-C, SIGTERM or SIGHUP, so that a command can put things away. The same signal again ends it at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => controller.abort());
  return controller.signal;
}
