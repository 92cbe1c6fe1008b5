import { defineConfig } from "vitest/config";
import { viteValidators } from "./packages/workflows/schemas/precompile.ts";

export default defineConfig({
  plugins: [viteValidators],
  ssr: { resolve: { conditions: ["@coop/source", "node"] } },
  test: {
    include: ["packages/*/test/**/*.test.ts", "test/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 600_000,
    maxWorkers: "150%",
  },
});
