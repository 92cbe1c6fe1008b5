import type { Options } from "tsup";

/** How every library is built: ES modules with generated types, dependencies left as imports. */
export const library = {
  entry: ["src/index.ts"],
  format: "esm",
  target: "node20",
  dts: true,
  clean: true,
  removeNodeProtocol: false,
} satisfies Options;
