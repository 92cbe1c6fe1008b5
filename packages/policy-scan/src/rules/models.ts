import { around, type Rule } from "./rule.ts";
import { base62, base64, base64url, hex, token } from "./token.ts";

/** A browser's key has the same shape as a server's, and is public by design. Only its surroundings tell. */
const BROWSER_KEY =
  /authDomain|firebaseapp\.com|messagingSenderId|firebaseConfig|FirebaseOptions|"current_key|GCM_SENDER_ID|maps\/(?:api\/js|embed)|geo\.API_KEY/i;
const CONFIG_FIELD = /api_?key|current_key|[?&;]key=$/i;
const BROWSER_NAME = /(?:firebase|PUBLIC_\w*MAPS)\w*\W{1,8}$/i;
const SERVER_NAME = /(?:gemini|genai|generative|server|secret)\w*\W{1,8}$/i;

/** Models and agent tools. */
export const modelRules: Rule[] = [
  token({
    id: "anthropic-key",
    description: "Anthropic key or token",
    marks: ["sk-ant-"],
    body: `[a-z]{3,8}\\d\\d-(?<random>${base64url(32)})`,
  }),
  token({
    id: "openai-key",
    description: "OpenAI API key",
    marks: ["sk-"],
    body: `(?:proj|svcacct|admin|None)-${base64url(40)}|${base62(20, 20)}T3BlbkFJ${base62(20)}|${base62(48, 48)}`,
  }),
  token({
    id: "google-api-key",
    description: "Google API key",
    marks: ["AIza"],
    body: base64url(35, 35),
    when(_, match) {
      const before = match.text.slice(Math.max(0, match.start - 60), match.start);
      const inBrowserConfig = CONFIG_FIELD.test(before) && BROWSER_KEY.test(around(match, 300));
      return SERVER_NAME.test(before) || !(BROWSER_NAME.test(before) || inBrowserConfig);
    },
  }),
  token({ id: "gemini-key", description: "Gemini API key", marks: ["AQ.Ab8RN6"], body: base64url(40) }),
  token({
    id: "bedrock-key",
    description: "Amazon Bedrock API key",
    marks: ["ABSK", "bedrock-api-key-"],
    body: `(?:(?<=K)${base64(100, 300)}(?![+/])|(?<=-)${base64(40)})={0,2}`,
  }),
  token({ id: "xai-key", description: "xAI API key", marks: ["xai-"], body: "\\w{70,}" }),
  token({ id: "groq-key", description: "Groq API key", marks: ["gsk_"], body: base62(48) }),
  token({ id: "openrouter-key", description: "OpenRouter API key", marks: ["sk-or-v1-"], body: hex(64) }),
  token({
    id: "deepseek-key",
    description: "DeepSeek API key",
    marks: ["sk-"],
    body: hex(32, 32),
    when: (_, match) => /deepseek|key|token|secret|bearer/i.test(around(match, 200)),
  }),
  token({ id: "perplexity-key", description: "Perplexity API key", marks: ["pplx-"], body: base62(40) }),
  token({ id: "together-key", description: "Together API key", marks: ["tgp_v1_"], body: base64url(40) }),
  token({ id: "cerebras-key", description: "Cerebras API key", marks: ["csk-"], body: "[a-z\\d]{44,}" }),
  token({ id: "nvidia-key", description: "NVIDIA API key", marks: ["nvapi-"], body: base64url(56) }),
  token({
    id: "hugging-face-token",
    description: "Hugging Face token",
    marks: ["hf_", "api_org_"],
    body: base62(34, 40),
  }),
  token({ id: "replicate-token", description: "Replicate token", marks: ["r8_"], body: base64url(37, 40) }),
  token({ id: "elevenlabs-key", description: "ElevenLabs API key", marks: ["sk_"], body: hex(48) }),
  token({
    id: "langsmith-key",
    description: "LangSmith API key",
    marks: ["lsv2_pt_", "lsv2_sk_"],
    body: `${hex(32)}_${hex(10)}`,
  }),
  token({
    id: "pinecone-key",
    description: "Pinecone API key",
    marks: ["pcsk_"],
    body: `${base62(4, 8)}_${base62(56)}`,
  }),
  token({ id: "wandb-key", description: "Weights & Biases API key", marks: ["wandb_v1_"], body: "\\w{70,}" }),
  token({ id: "tavily-key", description: "Tavily API key", marks: ["tvly-"], body: base64url(32) }),
  token({
    id: "cursor-key",
    description: "Cursor API key",
    marks: ["key_"],
    body: hex(64, 64),
    when: (_, match) => match.text[match.start - 1] !== "_" && /cursor/i.test(around(match, 200)),
  }),
  token({
    id: "devin-key",
    description: "Devin API key",
    marks: ["cog_", "apk_user_", "apk_"],
    body: `(?<=cog_)[a-z2-7]{52,}|${base64(80)}={0,2}`,
  }),
];
