import { type ProviderName, providerNamed } from "@coop/agents";
import type { User } from "../../config/index.ts";

/** The start of an agent's command line. COOP_<AGENT>_CMD replaces the program, and coop's arguments follow it. */
export function commandOf({ settings }: User, provider: ProviderName): string[] {
  return settings.agents[provider]?.command ?? [providerNamed(provider).cli.command];
}
