import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { bundledLicences } from "../../scripts/lib/licences.js";

/** Builds the page into `public` under `outDir`, which is where a server bundled into `outDir` looks for it. */
export async function buildPage(packageDir: string, outDir: string): Promise<void> {
  const page = join(packageDir, "src/page");
  const { metafile } = await build({
    absWorkingDir: page,
    entryPoints: ["index.html", "icon.svg", "main.tsx", { in: "styles/index.css", out: "main" }],
    outdir: join(outDir, "public"),
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome123", "firefox128", "safari17.5"],
    // The Markdown parser's build for browsers decodes entities through innerHTML, which the page's policy forbids.
    conditions: ["@coop/source", "worker", "module"],
    loader: { ".html": "copy", ".svg": "copy", ".woff2": "file" },
    assetNames: "[name]",
    legalComments: "none",
    metafile: true,
    logLevel: "warning",
  });
  const sources = Object.keys(metafile.inputs).map((path) => resolve(page, path));
  writeFileSync(join(outDir, "page-licences.txt"), bundledLicences(sources));
}
