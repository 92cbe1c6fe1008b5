import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { COMMIT, loopProject } from "./support.ts";

// SOAK=1 runs the full size. SOAK_SEED picks other moments to kill at.
const { forks, tasks, kills } = process.env.SOAK
  ? { forks: 8, tasks: 200, kills: 12 }
  : { forks: 3, tasks: 12, kills: 3 };
const seed = Number(process.env.SOAK_SEED ?? 1);

test(`${forks} loops drain ${tasks} tasks while being killed, and each task is done once`, {
  timeout: 1_800_000,
}, async () => {
  const ids = Array.from({ length: tasks }, (_, n) => `t${String(n).padStart(3, "0")}`);
  const chains = Object.fromEntries(ids.map((id, n) => [id, n % 4 === 3 ? [ids[n - 1]] : []]));
  const { repo, start, coopOk, states, trailers } = loopProject({ work: { command: COMMIT, attempts: 1 } }, chains);
  const moments = fc.sample(fc.noBias(fc.nat(999)), { seed, numRuns: (forks + 1) * kills * 2 });

  /** Kills a command part of the way between two of its messages, so that the moments suit a machine of any speed. */
  async function killAtRandom(args) {
    const [messages, share] = [(moments.pop() % 5) + 1, moments.pop() / 1000];
    const { child, done } = start(args);
    onTestFinished(() => void child.kill("SIGKILL"));
    const times = [performance.now()];
    child.stderr.on("data", async () => {
      if (times.push(performance.now()) !== messages + 1) return;
      const longestGap = Math.max(...times.slice(1).map((time, index) => time - times[index]));
      await sleep(longestGap * share);
      if (child.exitCode === null) process.kill(-child.pid, "SIGKILL");
    });
    const { code, stderr } = await done;
    expect(code ?? 0, stderr).toBe(0);
    return code === null;
  }

  let killed = 0;
  const names = Array.from({ length: forks }, (_, n) => `f${n}`);
  await Promise.all(
    names.map(async (name) => {
      for (let round = 0; round < kills; round++) if (await killAtRandom(["fork", name, "--loop"])) killed++;
      await coopOk(["fork", name, "--loop"]);
    }),
  );
  expect(killed).toBeGreaterThan(0);
  expect(states()).toEqual({ in_progress: ids });

  const merge = ["fork", "merge", "--all", "--yes"];
  for (let round = 0; round < kills; round++) await killAtRandom(merge);
  await coopOk(merge);
  expect(states()).toEqual({ done: ids });
  expect(trailers().sort()).toEqual(ids);
  for (const id of ids) expect(repo.read(`${id}.txt`)).toBe("work\n");
});
