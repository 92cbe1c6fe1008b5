export { type ContextDocument, type ContextRequest, loadContext, renderContext } from "./documents.ts";
export { ContextError, type ContextErrorCode } from "./error.ts";
export { normalizePath } from "./paths.ts";
export { pathMatcher } from "./patterns.ts";
export { type Route, type RoutedDocument, type RouteMatch, type RouteRequest, routeContext } from "./route.ts";
