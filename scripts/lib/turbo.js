import { run } from "./run.js";

/** Builds the packages whose sources have changed. */
export function build(filter) {
  return run("turbo", ["run", "build", "--output-logs=errors-only", filter]);
}
