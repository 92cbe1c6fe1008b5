import { homedir } from "node:os";
import type { Host } from "@coop/workflows/core";
import { showProgress, style, talk } from "./output.ts";

/** This process, as the workflows see it. */
export function currentHost(): Host {
  return {
    cwd: process.cwd(),
    home: homedir(),
    env: process.env,
    stdio: process,
    notify({ level, message }) {
      if (level === "progress") showProgress(message);
      else if (level === "warning") talk(style("yellow", "warning:"), message);
      else talk(message);
    },
  };
}
