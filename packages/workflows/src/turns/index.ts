// Apart from `agent`, so that reading a conversation loads no box.
export { renderTurns } from "@coop/agents";
export { readTurns } from "../agent/conversation/read.ts";
