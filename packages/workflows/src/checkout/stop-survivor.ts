import { type Engine, removeBoxes } from "@coop/sandbox";
import { RUN_LABEL, type Run } from "./runs.ts";

/** A container can outlive its coop. What it committed or planted after its run was settled would go unseen. */
export async function stopSurvivor(engine: Engine, { id }: Run): Promise<void> {
  // An engine that does not answer has most likely stopped with all its containers, and must not hold the commits back.
  await removeBoxes(engine, { name: RUN_LABEL, value: id }).catch(() => {});
}
