export { type InitResult, initProject } from "./init.ts";
export type { ProposedSettings } from "./propose.ts";
