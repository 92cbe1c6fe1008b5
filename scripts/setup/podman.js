import { existsSync } from "node:fs";
import { hasProgram, run } from "../lib/run.js";

const hadPodman = hasProgram("podman");

// The tests start a service of their own, which takes root. Debian's package starts another, at a socket where coop
// would find it and stop using bubblewrap.
export default {
  forTests: true,
  title: "Turning off the socket that came with Podman",
  programs: process.getuid() === 0 ? { catatonit: "catatonit", podman: "podman" } : {},
  isDone: () => hadPodman || !hasProgram("podman") || !existsSync("/run/systemd/system"),
  run: () => run("systemctl", ["disable", "--now", "podman.socket", "podman.service"]),
};
