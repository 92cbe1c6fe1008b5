export { AgentsError, type AgentsErrorCode } from "./error.ts";
export { type AgentEvent, type Failure, failureFromMessage, isFailure, type TurnEvent } from "./events.ts";
export { type FileEdit, readMcpServers } from "./file-edit.ts";
export { type DigestOptions, digestTurns, mapTurnText, renderTurns } from "./history.ts";
export { planLaunch } from "./launch.ts";
export { type Login, loginEdits, readLogin } from "./login.ts";
export { listModels, modelListRequest, parseModelList } from "./models.ts";
export { type ProviderName, providerNames } from "./names.ts";
export {
  type Launch,
  type LaunchRequest,
  type Mode,
  type Model,
  modes,
  type Provider,
  type StateReader,
  type StoredSession,
} from "./provider.ts";
export { isProviderName, providerNamed, providers } from "./providers/index.ts";
export { findSession, isSessionId, listSessions, parseTranscript } from "./sessions.ts";
export { EventReader } from "./stream.ts";
export { type Choices, checkChoices, formatTarget, isAccountName, parseTarget, type Target } from "./target.ts";
export { sumTokens, type Tokens, tokensSince, totalTokens } from "./tokens.ts";
export type { Transcript, Turn } from "./transcript.ts";
