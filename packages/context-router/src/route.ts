import { normalizePath } from "./paths.ts";
import { pathFinder } from "./patterns.ts";

export interface Route {
  /** Patterns: `*` stays within a folder, `**` crosses folders, a plain name covers all below it, `!` excludes. */
  paths: readonly string[];
  /** The documents to add, by their paths from the repository's root. */
  include: readonly string[];
}

/** Why a document was chosen. */
export interface RouteMatch {
  /** The route's place in the list, from 0. */
  index: number;
  paths: readonly string[];
  /** The first path in scope that the route matched. */
  matched: string;
}

export interface RoutedDocument {
  path: string;
  route: RouteMatch;
}

export interface RouteRequest {
  routes: readonly Route[];
  /** The scope, from the repository's root. The files need not exist. */
  paths: readonly string[];
}

/** The documents that the routes select, in the routes' order, each with the first route to do so. Opens no file. */
export function routeContext({ routes, paths }: RouteRequest): RoutedDocument[] {
  const firstMatch = pathFinder(paths.map(normalizePath));
  const documents = new Map<string, RoutedDocument>();
  for (const [index, route] of routes.entries()) {
    const fresh = route.include.map(normalizePath).filter((path) => !documents.has(path));
    const matched = fresh.length > 0 ? firstMatch(route.paths) : undefined;
    if (matched === undefined) continue;
    for (const path of fresh) documents.set(path, { path, route: { index, paths: route.paths, matched } });
  }
  return [...documents.values()];
}
