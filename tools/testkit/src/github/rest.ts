import { zipSync } from "fflate";
import { type GitHub, LOGIN, NAME, OWNER } from "./state.ts";

const ACTIONS = new RegExp(`^/repos/${OWNER}/${NAME}/actions/(jobs|runs|workflows)/(\\d+)(/logs)?$`);

const STEPS = [
  { number: 1, name: "Set up job", status: "completed", conclusion: "success" },
  { number: 2, name: "Test", status: "completed", conclusion: "failure" },
];

const stamped = (log: string) => log.replace(/^/gm, "2027-01-01T00:00:00.0000000Z ");

/** The body for a GET, or undefined if there is no such thing. Each job has a run of its own, with the same id. */
export function answerRest({ jobs }: GitHub, path: string): object | string | Uint8Array | undefined {
  if (path === "/user") return { login: LOGIN };
  const [, kind, digits, logs] = ACTIONS.exec(path) ?? [];
  const id = Number(digits);
  const job = jobs[id - 1];
  if (!job) return undefined;
  const outcome = { status: "completed", conclusion: job.conclusion?.toLowerCase() };
  if (logs) {
    if (job.log === undefined) return undefined;
    const [setUp, test] = [stamped("Setting up"), stamped(job.log)];
    if (kind === "jobs")
      return [setUp, test, stamped("##[error]Process completed with exit code 1.\nCleaning up")].join("\n");
    return zipSync({
      [`${job.name}/1_Set up job.txt`]: Buffer.from(setUp),
      [`${job.name}/2_Test.txt`]: Buffer.from(test),
    });
  }
  if (kind === "jobs") return { id, run_id: id, name: job.name, steps: STEPS, ...outcome };
  return kind === "runs"
    ? { id, workflow_id: id, created_at: new Date().toISOString(), ...outcome }
    : { id, name: "CI" };
}
