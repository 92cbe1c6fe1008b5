import { BOX_RUN_DIR } from "../../constants.ts";
import { quote } from "../../support/shell.ts";
import { CONTROL_FD, openTerminal, runCommand } from "../terminal.ts";
import type { Enforcement } from "./limits.ts";

/** The descriptors that the scripts and bubblewrap are started with. */
export const FD = { lifeline: 3, control: CONTROL_FD, info: 5, mapped: 6, arguments: 7, seccomp: 8 };

export const LAUNCHER = `${BOX_RUN_DIR}/launch`;

/**
 * Runs on the host, in a process group of its own.
 *
 * Its watcher outlives the caller: it reads the id of the box's first process from the lifeline, and when the lifeline
 * closes, by choice or by SIGKILL, it kills the box and removes what was made for it. It leaves the group in order to
 * kill that too: a half-made box is still in the group, and yields to no other signal.
 *
 * The rest runs bubblewrap and reports the exit code. Node gives a child sockets, on which `> /dev/stderr`
 * fails, so each stream passes through `cat` to become a pipe.
 */
export function supervisorScript(
  bwrap: string,
  limits: Enforcement,
  files: { scratch: string; seccomp: string },
): string {
  const command = [...limits.wrapper, bwrap, "--args", String(FD.arguments), "--", "/bin/sh", LAUNCHER];
  const watcher = `
while read -r line; do init=$line; done
kill -s KILL -- $init "-$1"
for cgroup in ${quote(...limits.cgroups)}; do
  tries=0
  until rmdir "$cgroup" || [ $((tries += 1)) -gt 1000 ]; do sleep 0.005; done
done
exec rm -rf ${quote(files.scratch)}`;
  return `
setsid /bin/sh -c ${quote(watcher)} watcher $$ \\
  <&${FD.lifeline} >/dev/null 2>&1 ${FD.control}<&- ${FD.info}<&- ${FD.mapped}<&- ${FD.arguments}<&- &

box() {
  (
    for cgroup in ${quote(...limits.cgroups)}; do echo 0 >"$cgroup/tasks" || exit; done
    exec ${quote(...command)}
  ) ${FD.lifeline}<&- ${FD.seccomp}<${quote(files.seccomp)}
  echo $? >&${FD.lifeline}
}
cat 2>/dev/null | { box 2>&1 >&9 9>&- | cat >&2; } 9>&1 | cat
`;
}

/** Runs first in the box. It says that the box is made, waits until the host has set up the network, and goes on. */
export function launcherScript(
  argv: readonly string[],
  limits: Enforcement,
  scriptProgram: string | undefined,
): string {
  return `exec ${FD.mapped}<&-
${limits.inside}
echo ready >&${FD.control}
read -r _ <&${FD.control} || exit
${scriptProgram ? openTerminal(scriptProgram) : runCommand(argv)}
`;
}
