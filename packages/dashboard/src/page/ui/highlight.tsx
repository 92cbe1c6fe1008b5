import type { ReactNode } from "react";
import { grammarFor, highlight } from "./grammars.ts";

type Token = ReturnType<typeof highlight>[number];

function renderToken(token: Token, index: number): ReactNode {
  if (token.type !== "element") return "value" in token ? token.value : null;
  return (
    <span key={index} className={[token.properties.className].flat().join(" ")}>
      {token.children.map(renderToken)}
    </span>
  );
}

export function Code({ text, language = "" }: { text: string; language?: string }) {
  const grammar = grammarFor(language);
  return <code>{grammar ? highlight(text, grammar).map(renderToken) : text}</code>;
}
