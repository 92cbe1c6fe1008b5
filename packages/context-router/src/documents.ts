import { closeSync, constants, fstatSync, lstatSync, openSync, readFileSync, realpathSync } from "node:fs";
import { join, relative } from "node:path";
import { ContextError } from "./error.ts";
import { leavesRoot, normalizePath } from "./paths.ts";
import { type RouteMatch, type RouteRequest, routeContext } from "./route.ts";

const INSTRUCTIONS = ["AGENTS.md", "CLAUDE.md"];
const MAX_DOCUMENT_BYTES = 16 * 1024 * 1024;
const utf8 = new TextDecoder("utf-8", { fatal: true });

export interface ContextDocument {
  path: string;
  /** Where the file really is, from the root. It differs from `path` for a symbolic link. */
  realPath: string;
  /** Null for the main instructions, which need no route. */
  route: RouteMatch | null;
  /** In bytes. */
  size: number;
  content: string;
}

export interface ContextRequest extends RouteRequest {
  root: string;
  /** The documents that come first whenever they exist. The default is AGENTS.md and CLAUDE.md. */
  instructions?: readonly string[];
}

/**
 * Reads the main instructions and the routed documents, whole. A file that has several names is listed once. Every
 * route's documents must exist inside `root`, matched or not, so that a broken route shows the first time.
 */
export function loadContext({ root, instructions = INSTRUCTIONS, ...request }: ContextRequest): ContextDocument[] {
  const realRoot = realpathSync.native(root);
  const main = instructions.map(normalizePath).filter((path) => lstatSync(join(root, path), { throwIfNoEntry: false }));
  const named = new Set([...main, ...request.routes.flatMap((route) => route.include.map(normalizePath))]);
  const realPaths = new Map([...named].map((path) => [path, resolveInside(realRoot, path)]));

  const documents = new Map<string, ContextDocument>();
  for (const { path, route } of [...main.map((path) => ({ path, route: null })), ...routeContext(request)]) {
    const realPath = realPaths.get(path) ?? path;
    const { identity, size, content } = readDocument(join(realRoot, realPath), path);
    if (!documents.has(identity)) documents.set(identity, { path, realPath, route, size, content });
  }
  return [...documents.values()];
}

/** The documents as one text, each under a line that names it. */
export function renderContext(documents: readonly Pick<ContextDocument, "path" | "content">[]): string {
  return documents
    .map(({ path, content }) => `<!-- ${path} -->\n${content}${content.endsWith("\n") ? "" : "\n"}`)
    .join("\n");
}

function resolveInside(root: string, path: string): string {
  let realPath: string;
  try {
    realPath = relative(root, realpathSync.native(`${root}/${path}`));
  } catch (cause) {
    throw new ContextError("context-missing", `The document ${path} is missing.`, {
      hint: "Add it, or correct the route or link that names it.",
      cause,
    });
  }
  if (!leavesRoot(realPath) && !/(^|\/)\.git(\/|$)/i.test(realPath)) return realPath;
  throw new ContextError("context-outside", `The document ${path} leads outside the repository's files.`, {
    hint: "Put the document itself in the repository, or stop including it.",
  });
}

function readDocument(file: string, path: string): { identity: string; size: number; content: string } {
  let fd: number | undefined;
  try {
    fd = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(fd, { bigint: true });
    if (!stats.isFile()) throw new Error("it is not a file");
    if (stats.size > MAX_DOCUMENT_BYTES) throw new Error("it is over 16 MiB");
    const content = utf8.decode(readFileSync(fd));
    return { identity: `${stats.dev}:${stats.ino}`, size: Number(stats.size), content };
  } catch (cause) {
    throw new ContextError("context-unreadable", `The document ${path} cannot be read: ${(cause as Error).message}.`, {
      hint: "A document is one text file, saved as UTF-8.",
      cause,
    });
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}
