import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { onTestFinished } from "vitest";
import { available } from "./available.ts";
import { type Reply, type Script, startModelServer } from "./model/server.ts";
import { scratchProject } from "./project.ts";
import { type Env, type Files, writeFiles } from "./scratch.ts";

export type { ModelRequest, Reply, Script } from "./model/server.ts";
export { tokensPerReply } from "./model/wire.ts";

/** Where `npm run setup -- --tests` installs the five real CLIs. */
export const agentClisDir = "/var/tmp/coop-agent-clis";
export const agentBinDir = join(agentClisDir, "node_modules", ".bin");

export function agentClisAvailable(): boolean {
  const installed = existsSync(join(agentClisDir, "installed.json"));
  return available("the agent CLIs", installed ? undefined : "run `npm run setup -- --tests`");
}

/** The key that every provider has in agents/env. */
export const madeUpKey = ["made", "up", "for", "the", "scripted", "model"].join("-");

/** A model on loopback, until the current test ends. */
export async function scriptedModel(script: Script = []) {
  const model = await startModelServer(script);
  onTestFinished(() => model.close());
  return model;
}

/** The variables that send all five agents to the model at `url`. */
export function modelVariables(url: string): Record<string, string> {
  return {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: madeUpKey,
    CLAUDE_CODE_MAX_RETRIES: "0",
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_KEY: madeUpKey,
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: madeUpKey,
    GROK_XAI_API_BASE_URL: `${url}/v1`,
    XAI_API_KEY: madeUpKey,
    COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
    COPILOT_PROVIDER_API_KEY: madeUpKey,
    COPILOT_MODEL: "gpt-5.5",
  };
}

/** A turn in which the agent commits one new file, then says "Done.". */
export function commitFile(name: string, message = `Add ${name}`): Reply[] {
  return [{ run: `echo ${name} > ${name} && git add ${name} && git commit -q -m '${message}'` }, { text: "Done." }];
}

/**
 * A scratch project whose user has the real CLIs on PATH, and keys that lead to a scripted model:
 *
 *     const { coopOk, model } = await agentProject(commitFile("a.txt"));
 *     await coopOk(["fork", "a", "claude", "-p", "Add a file"]);
 */
export async function agentProject(script: Script = [], files?: Files, env: Env = {}) {
  const model = await scriptedModel(script);
  const project = scratchProject(files, { PATH: [agentBinDir, process.env.PATH].join(delimiter), ...env });
  const agentsDir = join(project.home, ".config", "coop", "agents");
  const lines = Object.entries(modelVariables(model.url)).map(([name, value]) => `${name}=${value}\n`);
  writeFiles(agentsDir, { env: lines.join("") });
  return { ...project, model, agentsDir };
}
