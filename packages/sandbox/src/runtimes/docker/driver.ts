import { basename } from "node:path";
import { SandboxError } from "../../error.ts";
import { ignore } from "../../support/streams.ts";
import type { Engine, Limits } from "../../types.ts";
import { type BoxPlan, type BoxProcess, type Driver, imageOf, KILLED, notEnforced } from "../driver.ts";
import { boxAccount } from "./account.ts";
import { createContainer } from "./container.ts";
import { describeBox } from "./describe.ts";
import { whenDead } from "./ending.ts";
import { makeNetwork } from "./network.ts";
import { ask, engineMessage, hasStatus } from "./requests.ts";

/** How the engine words its warning that it has dropped a limit. */
const DROPPED_LIMITS = {
  pids: /pids|resource limits/i,
  memoryBytes: /(memory|resource) limit/i,
  cpus: /cpu|resource limits/i,
};

/** The engine's answer to `wait`. */
interface End {
  StatusCode: number;
  Error?: { Message?: string };
}

export function dockerDriver(engine: Engine): Driver {
  return {
    start: (plan) =>
      start(engine, plan).catch((error) => {
        if (error instanceof SandboxError) throw error;
        const name = engine.podman ? "Podman" : "Docker";
        throw new SandboxError("start-failed", `${name} could not make the box: ${engineMessage(error)}`, {
          hint: "Check that the engine runs, and that it may mount the box's folders.",
          cause: error,
        });
      }),
  };
}

async function start(engine: Engine, plan: BoxPlan): Promise<BoxProcess> {
  const { options } = plan;
  // Before the relay, which would otherwise be the one to miss it.
  imageOf(options);
  const account = await boxAccount(engine);
  const { network, connected } = await makeNetwork(engine, plan);
  const config = describeBox(engine, plan, account, network);
  // The caller's own preparations wait until the engine has something to do.
  let preparing: Promise<unknown> | undefined;
  const prepare = () => {
    preparing ??= Promise.resolve().then(options.beforeCommand);
    preparing.catch(ignore);
    return preparing;
  };
  plan.cleanup.defer(() => preparing?.catch(ignore));
  const [attached] = await Promise.all([
    createContainer(engine, basename(plan.scratch.path), config, plan, prepare),
    connected,
  ]);
  await prepare();
  const { id, stdin, stdout, stderr, drained, warnings } = attached;
  for (const [limit, wording] of Object.entries(DROPPED_LIMITS)) {
    const dropped = options.limits?.[limit as keyof Limits] && warnings.some((warning) => wording.test(warning));
    if (dropped) plan.notices.push(notEnforced(limit, "the engine cannot set it on this machine"));
  }
  options.signal?.throwIfAborted();
  const started = ask(engine, `POST /containers/${id}/start`);
  const watching = new AbortController();
  started.catch(() => watching.abort());
  // Podman's events are its own, and some versions misreport an exit code.
  const died = engine.podman ? [] : [whenDead(engine, id, watching)];
  await started;

  const waited = ask<End>(engine, `POST /containers/${id}/wait`, { signal: watching.signal }).then(
    // An engine that has lost a container gives no exit code of the command's, and that must not pass for success.
    (end) => (end.StatusCode > 0 || (end.StatusCode === 0 && !end.Error?.Message) ? end.StatusCode : KILLED),
    (error) => (hasStatus(error, 404) ? KILLED : Promise.reject(lostEngine(error))),
  );
  const status = Promise.race([...died, waited]);
  waited.catch(ignore).then(() => watching.abort());
  status.then(attached.hasStopped, ignore);
  let resized: Promise<unknown> = Promise.resolve();
  return {
    stdin,
    stdout,
    stderr,
    exited: Promise.all([status, drained]).then(([code]) => code),
    stopped: status,
    kill: (signal) => void ask(engine, `POST /containers/${id}/kill`, { query: { signal } }).catch(ignore),
    resize({ columns, rows }) {
      // The engine takes requests in any order, and the last size must be the one that stays.
      const resize = () => ask(engine, `POST /containers/${id}/resize`, { query: { w: columns, h: rows } });
      resized = resized.then(resize).catch(ignore);
    },
  };
}

function lostEngine(cause: unknown): SandboxError {
  return new SandboxError(
    "engine-unreachable",
    `The engine stopped answering while the box ran: ${engineMessage(cause)}`,
    {
      hint: "Start Docker again, then run the command again.",
      cause,
    },
  );
}
