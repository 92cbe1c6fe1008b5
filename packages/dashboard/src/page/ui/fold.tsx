import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

/** Draws its content only while it is open. */
export function Fold({ summary, children }: { summary: ReactNode; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <details className="fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight className="twist" />
        {summary}
      </summary>
      {open && <div className="fold-body">{children}</div>}
    </details>
  );
}

const MAX_OUTPUT_LENGTH = 50_000;

/** What a program printed. Of a very long text it shows the start and the end. */
export function Output({ text }: { text: string }) {
  const half = MAX_OUTPUT_LENGTH / 2;
  const cut = text.length - MAX_OUTPUT_LENGTH;
  const shown = cut > 0 ? `${text.slice(0, half)}\n… ${cut} characters left out …\n${text.slice(-half)}` : text;
  return <pre className="output">{shown.replace(/^\n+/, "").trimEnd()}</pre>;
}
