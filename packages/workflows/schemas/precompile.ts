import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { Ajv } from "ajv";
import standaloneCode from "ajv/dist/standalone/index.js";
import type { Plugin } from "esbuild";

// `import validate from "./name.schema.json?validator"` gives a ready-made function, so no command pays to load ajv.
const SUFFIX = /\?validator$/;

function compile(id: string): string {
  const ajv = new Ajv({
    code: { source: true, esm: true },
    // readYamlFile reads every scalar as text, and the schema says which ones are numbers or booleans.
    coerceTypes: true,
    allowUnionTypes: true,
    verbose: true,
    keywords: ["patternErrorMessage"],
  });
  const code = standaloneCode(ajv, ajv.compile(JSON.parse(readFileSync(id.replace(SUFFIX, ""), "utf8"))));
  if (code.includes("require(")) throw new Error(`${id} needs ajv at run time. Use \`pattern\` for a string's length.`);
  return code;
}

export const esbuildValidators: Plugin = {
  name: "validators",
  setup(build) {
    build.onResolve({ filter: SUFFIX }, ({ resolveDir, path }) => ({ path: resolve(resolveDir, path) }));
    build.onLoad({ filter: SUFFIX }, ({ path }) => ({ contents: compile(path), loader: "js" }));
  },
};

export const viteValidators = {
  name: "validators",
  enforce: "pre" as const,
  resolveId: (id: string, importer = "") => (SUFFIX.test(id) ? `\0${resolve(importer, "..", id)}.js` : undefined),
  load: (id: string) => (id.endsWith("?validator.js") ? compile(id.slice(1, -".js".length)) : undefined),
};
