/** An entry point of its own, for a program that must start without loading the providers. */
export const providerNames = ["claude", "codex", "gemini", "grok", "copilot"] as const;

export type ProviderName = (typeof providerNames)[number];
