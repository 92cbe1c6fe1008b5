export type AgentsErrorCode =
  "unknown-provider" | "bad-target" | "bad-model" | "bad-effort" | "bad-account" | "bad-mode" | "bad-session-id";

/** A value that must not reach an agent's command line. */
export class AgentsError extends Error {
  override readonly name = "AgentsError";
  readonly code: AgentsErrorCode;
  /** What is accepted instead. */
  readonly hint: string;
  /** The request itself was wrong, whatever the state of the machine. */
  readonly usage = true;

  constructor(code: AgentsErrorCode, message: string, { hint, cause }: { hint: string; cause?: unknown }) {
    super(message, { cause });
    this.code = code;
    this.hint = hint;
  }
}
