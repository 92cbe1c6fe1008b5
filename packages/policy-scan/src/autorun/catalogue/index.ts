import { canonical } from "../../changes/spelling.ts";
import type { HostHooks } from "../check.ts";
import type { AutorunRule } from "../rule.ts";
import { agentRules } from "./agents.ts";
import { editorRules } from "./editors.ts";
import { gitRules } from "./git.ts";
import { packageRules } from "./packages.ts";
import { shellRules } from "./shell.ts";
import { toolRules } from "./tools.ts";

const ANY_FOLDER = "(?:^|/)";
const NOT_A_HOOK = String.raw`(?!.*(?:\.md|\.sample|\.gitignore)$)`;
const GIT_HOOK = "(?:pre|post|prepare|commit|applypatch|reference|fsmonitor|sendemail|push)-[a-z-]+";

/** Tells which rules a path falls under. Paths are canonical. */
export class Catalogue {
  readonly #rules: { rule: AutorunRule; source: string; pattern?: RegExp }[];
  readonly #any: RegExp;
  readonly #anyWithCommands: RegExp;

  constructor(host: HostHooks) {
    const known = [...editorRules, ...toolRules, ...shellRules, ...gitRules, ...agentRules, ...packageRules];
    this.#rules = [...known, ...hostRules(host)].map((rule) => ({ rule, source: `(?:${rule.files})(?:$|(?<=/))` }));
    const anyOf = (rules: { source: string }[]) =>
      new RegExp(`${ANY_FOLDER}(?:${rules.map(({ source }) => source).join("|")})`, "s");
    this.#any = anyOf(this.#rules);
    this.#anyWithCommands = anyOf(this.#rules.filter(({ rule }) => rule.calls));
  }

  /** `folder` is the path as far as the rule matched it. */
  match(path: string): { rule: AutorunRule; folder: string }[] {
    if (!this.#any.test(path)) return [];
    return this.#rules.flatMap((entry) => {
      entry.pattern ??= new RegExp(ANY_FOLDER + entry.source, "s");
      const found = entry.pattern.exec(path);
      return found ? { rule: entry.rule, folder: path.slice(0, found.index + found[0].length) } : [];
    });
  }

  holdsCommands(path: string): boolean {
    // The manifests of committed dependencies are many, and their scripts do not run on the next install.
    return this.#anyWithCommands.test(path) && !path.includes("node_modules/");
  }

  /** Takes a whole tree, so it spares the cost of making each path canonical. */
  thoseWithCommands(paths: Iterable<string>): string[] {
    const found: string[] = [];
    for (const path of paths) if (this.holdsCommands(path.toLowerCase())) found.push(path);
    return found;
  }
}

function hostRules({ hooksPath, configFiles = [] }: HostHooks): AutorunRule[] {
  const literal = (path: string) => `^${canonical(path).replace(/[^\w/]/g, "\\$&")}`;
  const rules: AutorunRule[] = configFiles.map((path) => ({
    id: "git-config",
    files: literal(path),
    runs: "is part of your git settings, which can run commands",
  }));
  if (hooksPath !== undefined) {
    const files = hooksPath === "" ? `^${GIT_HOOK}` : `${literal(hooksPath)}/${NOT_A_HOOK}`;
    rules.push({ id: "git-hook", files, runs: "runs as a git hook", calls: true });
  }
  return rules;
}
