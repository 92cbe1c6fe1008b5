export { providerNames } from "@coop/agents/names";
