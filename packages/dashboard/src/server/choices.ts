import { type AgentChoices, formatTarget, type Mode, type Target } from "@coop/workflows/agent";
import * as z from "zod/mini";

const choice = z.optional(z.string());

/** The composer's fields. The workflows check each value against what the agent takes. */
export const choiceFields = z.object({
  provider: z.string(),
  account: choice,
  model: choice,
  effort: choice,
  mode: choice,
  sandbox: choice,
});

export type ChoiceFields = z.infer<typeof choiceFields>;

export function choicesOf(fields: ChoiceFields | undefined): AgentChoices {
  if (!fields) return {};
  const { mode, sandbox, ...target } = fields;
  return { target: formatTarget(target as Target), mode: mode as Mode | undefined, sandbox };
}
