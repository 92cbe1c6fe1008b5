import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Check, proven } from "../check.ts";

export const gitDirectory: Check = {
  title: "Your .git",
  needs: ["Runtime"],
  async run({ trial }) {
    const { root } = trial.project;
    trial.write(".coopignore", "notes.txt\n");
    await trial.run(
      "mkdir -p .git/hooks; touch .git/hooks/pre-commit; echo '# planted' | tee -a .git/config .coopignore",
    );
    const planted = (path: string) => readFileSync(join(root, path), "utf8").includes("planted");
    return proven("A box on the checkout changes neither its git settings and hooks nor its .coopignore.", {
      "the box added a hook": existsSync(join(root, ".git/hooks/pre-commit")),
      "the box changed .git/config": planted(".git/config"),
      "the box changed .coopignore": planted(".coopignore"),
    });
  },
};
