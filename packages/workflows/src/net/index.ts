export { type Destination, listRuns, type Run } from "../box/runs.ts";
export { ruleToAllow } from "./denials.ts";
export { allowHosts, approve, type NetworkRequest, networkRequest, revokeAll, revokeHosts } from "./grants.ts";
export { type EgressSource, type NetworkPolicy, networkPolicy } from "./policy.ts";
