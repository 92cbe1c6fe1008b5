import { join } from "node:path";
import { build } from "esbuild";

const FONT_LICENCES = ["inter", "jetbrains-mono"].map((font) => ({
  in: `../../node_modules/@fontsource-variable/${font}/LICENSE`,
  out: `${font}-LICENSE`,
}));

/** Builds the page into `public` under `outDir`, which is where a server bundled into `outDir` looks for it. */
export async function buildPage(packageDir: string, outDir: string): Promise<void> {
  await build({
    absWorkingDir: join(packageDir, "src/page"),
    entryPoints: ["index.html", "icon.svg", "main.tsx", { in: "styles/index.css", out: "main" }, ...FONT_LICENCES],
    outdir: join(outDir, "public"),
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome123", "firefox128", "safari17.5"],
    // The Markdown parser's build for browsers decodes entities through innerHTML, which the page's policy forbids.
    conditions: ["worker", "module"],
    loader: { "": "copy", ".html": "copy", ".svg": "copy", ".woff2": "file" },
    assetNames: "[name]",
    legalComments: "linked",
    logLevel: "warning",
  });
}
