import { openRepository } from "@coop/gitops";
import { CoopError } from "../../core/error.ts";
import { addressOf } from "../../pr/github/address.ts";
import { ghUser } from "../../pr/github/gh.ts";
import type { Check } from "../check.ts";

/** Only pull requests need gh, so its absence is no failure. */
export const github: Check = {
  title: "GitHub",
  async run({ user: { host }, project }) {
    const repository = project && (await openRepository(project.root, host.env));
    const origin = repository?.config.get("remote.origin.url") ? await addressOf(repository, "origin") : undefined;
    try {
      return { status: "ok", detail: `gh is signed in as ${await ghUser(host, { hostname: origin?.host })}.` };
    } catch (error) {
      if (!(error instanceof CoopError)) throw error;
      return { status: "warning", detail: error.message, hint: error.hint };
    }
  },
};
