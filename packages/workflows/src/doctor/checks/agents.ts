import { providers } from "@coop/agents";
import { readAgentsEnv } from "../../config/index.ts";
import type { Check } from "../check.ts";

export const agents: Check = {
  title: "Agents",
  needs: ["Runtime"],
  async run({ trial, user }) {
    readAgentsEnv(user);
    const commands = providers.map(({ cli }) => cli.command).join(" ");
    const found = await trial.run(`for name in ${commands}; do command -v $name >/dev/null && echo $name; done`);
    if (found) return { status: "ok", detail: `The box has ${found.split("\n").join(", ")}.` };
    return { status: "warning", detail: "The box has no agent CLI.", hint: "Run `coop build`." };
  },
};
