export type ContextErrorCode = "context-outside" | "context-missing" | "context-unreadable" | "context-pattern";

/** Routes or documents that cannot be used. Programs switch on `code`; people read the message, then the hint. */
export class ContextError extends Error {
  override readonly name = "ContextError";
  readonly code: ContextErrorCode;
  readonly hint: string;

  constructor(code: ContextErrorCode, message: string, { hint, cause }: { hint: string; cause?: unknown }) {
    super(message, { cause });
    this.code = code;
    this.hint = hint;
  }
}
