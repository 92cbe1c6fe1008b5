import { type ComponentProps, memo } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { Boundary } from "./boundary.tsx";
import { Code } from "./highlight.tsx";

/** Past this the parser could hold the page up, so the text is shown as it is. */
const MAX_LENGTH = 30_000;

/** A link out of the page. An address that is not on the web is no link at all. */
export function WebLink({ href, children, className, title }: ComponentProps<"a">) {
  if (!/^https?:\/\//i.test(href ?? "")) return <span className={className}>{children}</span>;
  return (
    <a href={href} className={className} title={title ?? href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

const plugins = [remarkGfm];

const components: Components = {
  a: ({ href, children }) => <WebLink href={href}>{children}</WebLink>,
  // Fetching an image would tell its host whatever the address holds.
  img: ({ src, alt }) => <WebLink href={String(src)}>{alt || "image"}</WebLink>,
  code: ({ className, children }) => <Code language={className?.replace("language-", "")} text={`${children ?? ""}`} />,
};

/** Markdown from an agent or from GitHub. HTML in it stays text. */
export const Markdown = memo(function Markdown({ text }: { text: string }) {
  const verbatim = <p className="verbatim">{text}</p>;
  if (text.length > MAX_LENGTH) return verbatim;
  return (
    <Boundary fallback={verbatim}>
      <div className="markdown">
        <ReactMarkdown remarkPlugins={plugins} components={components}>
          {text}
        </ReactMarkdown>
      </div>
    </Boundary>
  );
});
