import { type Body, textOf, tokensPerReply, type Wire } from "./wire.ts";

/** Chat completions, as Copilot speaks it. */
export const chat: Wire = {
  name: "chat",
  path: /\/chat\/completions$/,

  read: (body) => ({
    tools: (body.tools ?? []).map((tool: Body) => tool.function?.name),
    messages: body.messages
      .filter((message: Body) => message.role === "user" || message.role === "tool")
      .map((message: Body) => ({ role: message.role, text: textOf(message.content) })),
  }),

  answer({ reasoning, text, run }, body, id) {
    const call = { name: "bash", arguments: JSON.stringify({ command: run, description: "Scripted command" }) };
    const deltas = [
      { role: "assistant" },
      reasoning && { reasoning_content: reasoning },
      text && { content: text },
      run && { tool_calls: [{ index: 0, id: `call_${id}`, type: "function", function: call }] },
    ].filter(Boolean);
    const chunk = { id: `chatcmpl-${id}`, object: "chat.completion.chunk", created: 1, model: body.model };
    const { input, output } = tokensPerReply;
    const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
    return [
      ...deltas.map((delta) => ({ ...chunk, choices: [{ index: 0, delta }] })),
      { ...chunk, choices: [{ index: 0, delta: {}, finish_reason: run ? "tool_calls" : "stop" }], usage },
      "[DONE]",
    ].map((data) => ({ data }));
  },

  limit: () => ({
    headers: { "retry-after": "0", "x-should-retry": "false" },
    body: { error: { type: "rate_limit_error", code: "rate_limit_exceeded", message: "Rate limit reached." } },
  }),
};
