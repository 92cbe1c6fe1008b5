// Runs vitest. As root on Linux it runs in a network namespace with only loopback, so no test can reach outside.
import { spawnSync } from "node:child_process";

const vitest = ["node_modules/.bin/vitest", "run", ...process.argv.slice(2)];
const loopbackOnly = ["unshare", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
const isolate = process.platform === "linux" && process.getuid() === 0;
const [program, ...args] = isolate ? [...loopbackOnly, ...vitest] : vitest;

process.exitCode = spawnSync(program, args, { stdio: "inherit" }).status ?? 1;
