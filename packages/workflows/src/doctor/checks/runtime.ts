import { checkBox } from "../../box/index.ts";
import type { Check } from "../check.ts";

export const runtime: Check = {
  title: "Runtime",
  async run({ trial }) {
    const found = (await checkBox(trial.project)).runtime;
    await trial.run("true", { egress: "open" });
    const where = found.name === "docker" ? found.engine.host : found.program;
    const image = found.name === "bubblewrap" ? "" : ` from the image ${trial.project.settings.image}`;
    const detail = [`${found.name} (${where}) starts a box${image}.`, ...trial.warnings].join(" ");
    return { status: trial.warnings.size > 0 ? "warning" : "ok", detail };
  },
};
