export type TaskErrorCode =
  | "task-not-found"
  | "task-ambiguous"
  | "task-malformed"
  | "task-invalid"
  | "task-wrong-state"
  | "task-running"
  | "task-assigned"
  | "task-not-assigned"
  | "task-needed"
  | "task-state-damaged";

/** A request that the queue cannot meet. Programs switch on `code`; people read the message, then the hint. */
export class TaskError extends Error {
  override readonly name = "TaskError";
  readonly code: TaskErrorCode;
  readonly hint: string;

  constructor(code: TaskErrorCode, message: string, { hint, cause }: { hint: string; cause?: unknown }) {
    super(message, { cause });
    this.code = code;
    this.hint = hint;
  }
}

/** Something wrong with one task's files. The rest of the queue goes on without that task. */
export interface Problem {
  path: string;
  line: number;
  message: string;
}

export class MalformedTaskError extends TaskError {
  readonly problem: Problem;

  constructor(problem: Problem, cause?: unknown) {
    super("task-malformed", describeProblem(problem), { hint: "Correct the file and try again.", cause });
    this.problem = problem;
  }
}

/** `path:line: message`, which editors and terminals turn into a link. */
export function describeProblem({ path, line, message }: Problem): string {
  return `${path}:${line}: ${message}`;
}

export function hasErrno(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException).code ?? "");
}
