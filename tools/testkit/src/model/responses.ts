import { type Body, textOf, tokensPerReply, type Wire } from "./wire.ts";

function toolsOf(body: Body): string[] {
  // Grok asks for a title by forcing a tool call.
  if (typeof body.tool_choice === "object") return [];
  // Newer Codex models get their tools in an input item, and call them from a script.
  if (body.input.some((item: Body) => item.type === "additional_tools")) return ["exec"];
  return (body.tools ?? []).map((tool: Body) => tool.name);
}

function shellCall(tools: string[], command: string) {
  const call = (name: string, input: object) => ({ type: "function_call", name, arguments: JSON.stringify(input) });
  if (tools.includes("exec_command")) return call("exec_command", { cmd: command });
  if (!tools.includes("exec")) return call("run_terminal_command", { command, description: "Scripted command" });
  const input = `text((await tools.exec_command(${JSON.stringify({ cmd: command })})).output)`;
  return { type: "custom_tool_call", name: "exec", input };
}

/** The Responses API, as Codex and Grok speak it. */
export const responses: Wire = {
  name: "responses",
  path: /\/responses$/,

  read: (body) => ({
    tools: toolsOf(body),
    messages: body.input.flatMap((item: Body) => {
      if (item.type?.endsWith("_call_output")) return { role: "tool", text: textOf(item.output) };
      return item.role === "user" ? { role: "user", text: textOf(item.content) } : [];
    }),
  }),

  answer({ reasoning, text, run }, body, id) {
    const content = [{ type: "output_text", text, annotations: [] }];
    const output = [
      reasoning && { type: "reasoning", id: `rs_${id}`, summary: [{ type: "summary_text", text: reasoning }] },
      text && { type: "message", id: `msg_${id}`, role: "assistant", status: "completed", content },
      run && { ...shellCall(toolsOf(body), run), call_id: `call_${id}` },
    ].filter(Boolean);
    const usage = {
      input_tokens: tokensPerReply.input,
      input_tokens_details: { cached_tokens: 0 },
      output_tokens: tokensPerReply.output,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: tokensPerReply.input + tokensPerReply.output,
    };
    const response = { id: `resp_${id}`, object: "response", created_at: 1, model: body.model };
    const place = { item_id: `msg_${id}`, output_index: 0, content_index: 0, summary_index: 0 };
    // Codex reads whole items, and Grok the deltas.
    const deltas = [
      ...(reasoning ? [{ type: "response.reasoning_summary_text.delta", ...place, delta: reasoning }] : []),
      ...(text ? [{ type: "response.output_text.delta", ...place, delta: text, logprobs: [] }] : []),
    ];
    return [
      { type: "response.created", response: { ...response, status: "in_progress", output: [] } },
      ...(body.model.startsWith("grok") ? deltas : []),
      ...output.map((item, output_index) => ({ type: "response.output_item.done", output_index, item })),
      { type: "response.completed", response: { ...response, status: "completed", output, usage } },
    ].map((data, sequence_number) => ({ event: data.type, data: { ...data, sequence_number } }));
  },

  limit: (resetsAt) => ({
    body: { error: { type: "usage_limit_reached", message: "The usage limit has been reached", resets_at: resetsAt } },
  }),
};
