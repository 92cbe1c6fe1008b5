import { ignore, readLine } from "../../support/streams.ts";
import type { Engine } from "../../types.ts";
import { open } from "./requests.ts";

interface Event {
  Action: string;
  Actor: { ID: string; Attributes: Record<string, string | undefined> };
}

/**
 * Docker 20 tells of a container's end at once, but answers `wait` only when it has taken the network down and saved its
 * own records. Gives the exit code, and never settles if the engine does not tell. `watching` is aborted once the
 * network is down too: the rest takes the engine no longer than it takes another command to start.
 */
export function whenDead(engine: Engine, id: string, watching: AbortController): Promise<number> {
  // A filter for the container would leave out its network's events.
  const query = { filters: JSON.stringify({ event: ["die", "disconnect"] }) };
  const watch = async (resolve: (code: number) => void) => {
    const events = (await open(engine, "GET /events", { query, signal: watching.signal })).on("error", ignore);
    const next = async (isWanted: (event: Event) => boolean): Promise<Event> => {
      for (let line = await readLine(events); line !== undefined; line = await readLine(events)) {
        const event: Event = JSON.parse(line);
        if (isWanted(event)) return event;
      }
      throw new Error("The engine's events have ended.");
    };
    const { exitCode = "" } = (await next(({ Action, Actor }) => Action === "die" && Actor.ID === id)).Actor.Attributes;
    if (!/^\d+$/.test(exitCode)) return;
    resolve(Number(exitCode));
    await next(({ Action, Actor }) => Action === "disconnect" && Actor.Attributes.container === id);
    watching.abort();
  };
  return new Promise((resolve) => watch(resolve).catch(ignore));
}
