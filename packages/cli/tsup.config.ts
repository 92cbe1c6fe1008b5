import { resolve } from "node:path";
import { buildSync, type Plugin, transform } from "esbuild";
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

/** Opens the entry file, so that every chunk goes through src/load-chunk.ts. */
function useChunkLoader(): string {
  const options = { bundle: true, platform: "node", globalName: "loader", minify: true, write: false } as const;
  const [loader] = buildSync({ ...options, entryPoints: ["src/load-chunk.ts"], format: "iife" }).outputFiles;
  return `${loader?.text}require = loader.chunkLoader(__dirname, require);`;
}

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
      renderChunk: (code, { path }) =>
        transform(code, {
          format: "cjs",
          banner: path.endsWith("coop.cjs") ? useChunkLoader() : "",
          minifyWhitespace: true,
          lineLimit: 200,
          supported: { "dynamic-import": false },
          define: { "import.meta.url": "__filename", "import.meta.dirname": "__dirname" },
        }).then(({ code }) => ({ code })),
    },
  ],
});
