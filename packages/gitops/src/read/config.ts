import type { Git } from "../run/git.ts";

/** Git settings as git resolves them. Keys are written as git prints them: section and name in lower case. */
export class GitConfig {
  readonly #values: Map<string, string>;

  constructor(values: Iterable<[string, string]>) {
    this.#values = new Map(values);
  }

  /** The effective settings of a repository or, with `global`, only those of the user's own files. */
  static async read(git: Git, { global = false } = {}): Promise<GitConfig> {
    const fields = await git.fields(["config", "--list", "--null", "--show-scope"]);
    const values: [string, string][] = [];
    for (let at = 0; at < fields.length; at += 2) {
      const [key = "", ...lines] = (fields[at + 1] ?? "").split("\n");
      if (!global || fields[at] === "global") values.push([key, lines.length > 0 ? lines.join("\n") : "true"]);
    }
    return new GitConfig(values);
  }

  get(key: string): string | undefined {
    return this.#values.get(key);
  }

  flag(key: string): boolean {
    return !/^(false|no|off|0|)$/i.test(this.get(key) ?? "");
  }

  /** The settings whose keys match. */
  pick(keys: RegExp): Record<string, string> {
    return Object.fromEntries([...this.#values].filter(([key]) => keys.test(key)));
  }
}

/** The text of a config file that holds these settings. */
export function formatConfig(settings: Readonly<Record<string, string>>): string {
  const quote = (text: string) => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  const entries = Object.entries(settings).map(([key, value]) => {
    const [section, ...rest] = key.split(".");
    const name = rest.pop();
    return `[${section}${rest.length > 0 ? ` ${quote(rest.join("."))}` : ""}]\n\t${name} = ${quote(value)}\n`;
  });
  return entries.join("");
}
