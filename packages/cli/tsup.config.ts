import { resolve } from "node:path";
import { type Plugin, transform } from "esbuild";
import { defineConfig } from "tsup";
import { buildPage } from "../dashboard/build-page.ts";
import { esbuildValidators } from "../workflows/schemas/precompile.ts";

// dockerode loads an SSH client and gRPC up front, for engines and builders that the sandbox never uses. They would
// more than double the time that it takes to load.
const withoutUnusedTransports: Plugin = {
  name: "without-unused-transports",
  setup(build) {
    build.onResolve({ filter: /^(ssh2|protobufjs|@grpc\/.*)$/ }, ({ path, importer }) =>
      /\/(dockerode|docker-modem)\/lib\//.test(importer) ? { path, namespace: "unused" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "module.exports = {};" }));
  },
};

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
  esbuildPlugins: [esbuildValidators, withoutUnusedTransports],
  esbuildOptions(options) {
    options.conditions = ["@coop/source"];
    options.mainFields = ["module", "main"];
  },
  onSuccess: () => buildPage(resolve("../dashboard"), resolve("dist")),
  plugins: [
    {
      name: "commonjs-chunks",
      renderChunk: (code) =>
        transform(code, {
          format: "cjs",
          minifyWhitespace: true,
          lineLimit: 200,
          supported: { "dynamic-import": false },
          define: { "import.meta.url": "__filename", "import.meta.dirname": "__dirname" },
        }).then(({ code }) => ({ code })),
    },
  ],
});
