import { availableParallelism } from "node:os";

/** Git gives each worker as many files as the next, whatever their size, so one for each core leaves cores idle. */
export function parallelCheckout(): Record<string, string> {
  return { "checkout.workers": String(Math.min(2 * availableParallelism(), 16)) };
}
