export { type ContextDocument, renderContext } from "@coop/context-router";
export { type Context, type ContextOptions, selectContext } from "./select.ts";
