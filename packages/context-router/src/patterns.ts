import picomatch from "picomatch";
import { ContextError } from "./error.ts";

const MAX_PATTERN_LENGTH = 1024;
const MAX_WILDCARDS = 10;
const SPECIAL = /[*?[\]{}()!+@\\|]/;

type Matcher = (path: string) => boolean;

/** Whether a path matches one of the patterns and none of those that start with `!`. Dotfiles match like any other. */
export function pathMatcher(patterns: readonly string[]): Matcher {
  const wanted = patterns.filter((pattern) => !pattern.startsWith("!")).map(compile);
  const excluded = patterns.filter((pattern) => pattern.startsWith("!")).map((pattern) => compile(pattern.slice(1)));
  if (wanted.length === 0 && excluded.length > 0) wanted.push(() => true);
  return (path) => wanted.some((matches) => matches(path)) && !excluded.some((matches) => matches(path));
}

function compile(source: string): Matcher {
  // Each wildcard multiplies the ways in which a path that does not match must be tried.
  if (source.length > MAX_PATTERN_LENGTH || source.split(/\*+/).length - 1 > MAX_WILDCARDS) {
    throw new ContextError("context-pattern", `The pattern ${source.slice(0, 80)} is too complex.`, {
      hint: `Keep a pattern to ${MAX_PATTERN_LENGTH} characters and ${MAX_WILDCARDS} wildcards.`,
    });
  }
  const pattern = source.replace(/^\.?\/+/, "").replace(/\/$/, "/**");
  if (pattern === "" || pattern === ".") return () => true;
  // Read as plain text too, a pattern names a file or a whole folder, even one called `[id]` or `(auth)`.
  const folder = `${pattern.replace(/\/\*\*$/, "")}/`;
  const name = folder.slice(0, -1);
  const literally: Matcher = (path) => path === name || path.startsWith(folder);
  const special = name.search(SPECIAL);
  if (special < 0) return literally;

  // Most patterns are ruled out by their first folders, and are then never compiled.
  const prefix = pattern.slice(0, Math.max(0, pattern.lastIndexOf("/", special)));
  let expression: RegExp | undefined;
  return (path) => {
    if (!path.startsWith(prefix)) return false;
    expression ??= picomatch.makeRe(pattern.replace(/(?<![\\?*+@!])\(([\w.-]+)\)/g, "\\($1\\)"), {
      dot: true,
      flags: "s",
    });
    return expression.test(path) || literally(path);
  };
}
