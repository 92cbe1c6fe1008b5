export { type Destination, listRuns, type Run } from "../box/runs.ts";
export { ruleToAllow } from "./denials.ts";
export { type Denial, deniedInFork } from "./denied-in-fork.ts";
export {
  allowHosts,
  approve,
  isApproved,
  type NetworkRequest,
  networkRequest,
  revokeAll,
  revokeHosts,
} from "./grants.ts";
export { type EgressSource, type NetworkPolicy, networkPolicy } from "./policy.ts";
export { describeNetwork, type NetworkView } from "./view.ts";
