import { AgentsError } from "../error.ts";
import type { Provider } from "../provider.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { gemini } from "./gemini.ts";
import { grok } from "./grok.ts";

export const providers = [claude, codex, gemini, grok, copilot] as const;

export type ProviderName = (typeof providers)[number]["name"];

export function isProviderName(text: string): text is ProviderName {
  return providers.some(({ name }) => name === text);
}

export function providerNamed(text: string): Provider<ProviderName> {
  const provider = providers.find(({ name }) => name === text);
  if (provider) return provider;
  throw new AgentsError("unknown-provider", `There is no agent "${text}".`, {
    hint: `Use one of: ${providers.map(({ name }) => name).join(", ")}.`,
  });
}
