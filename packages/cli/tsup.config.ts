import { transform } from "esbuild";
import { defineConfig } from "tsup";
import { esbuildValidators } from "../workflows/schemas/precompile.ts";

// Start-up decides the shape. Chunks let a command load only its own code, and CommonJS spares Node's ES module
// loader. esbuild splits only ES modules, so each chunk is converted afterwards.
export default defineConfig({
  entry: { coop: "src/coop.ts" },
  format: "esm",
  target: "node20",
  splitting: true,
  clean: true,
  removeNodeProtocol: false,
  outExtension: () => ({ js: ".cjs" }),
  esbuildPlugins: [esbuildValidators],
  esbuildOptions(options) {
    options.conditions = ["@coop/source"];
    options.mainFields = ["module", "main"];
  },
  plugins: [
    {
      name: "commonjs-chunks",
      renderChunk: (code) =>
        transform(code, {
          format: "cjs",
          minifyWhitespace: true,
          lineLimit: 200,
          supported: { "dynamic-import": false },
          define: { "import.meta.url": "__filename" },
        }).then(({ code }) => ({ code })),
    },
  ],
});
