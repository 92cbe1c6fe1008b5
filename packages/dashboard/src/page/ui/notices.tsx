import type { Notice } from "@coop/workflows/core";
import { Fold, Output } from "./fold.tsx";
import { Callout, Message } from "./states.tsx";

/** What the CLI would have printed beside a job's result: warnings in sight, and the rest folded. */
export function Notices({ notices }: { notices: Notice[] }) {
  const messages = (wanted: Notice["level"]) =>
    notices.filter(({ level }) => level === wanted).map(({ message }) => message);
  const log = messages("info").join("\n").trim();
  const summary = (
    <>
      <strong>Log</strong>
      <span className="gist mono">{log.slice(log.lastIndexOf("\n") + 1).slice(0, 200)}</span>
    </>
  );
  return (
    <>
      {[...new Set(messages("warning"))].map((warning) => (
        <Callout key={warning} tone="warn">
          <Message text={warning.trimEnd()} />
        </Callout>
      ))}
      {log && (
        <Fold summary={summary}>
          <Output text={log} />
        </Fold>
      )}
    </>
  );
}
