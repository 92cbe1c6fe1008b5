import { cpSync, realpathSync } from "node:fs";
import { SandboxError } from "../../error.ts";
import { resolveHidden } from "../../files/hidden.ts";
import { Scratch } from "../../files/scratch.ts";
import type { BuildOptions, ImageInfo } from "../../images.ts";
import { Cleanup } from "../../support/cleanup.ts";
import { runProgram } from "../../support/run-program.ts";

export const flags = (flag: string, values: Readonly<Record<string, string>> = {}) =>
  Object.entries(values).flatMap(([name, value]) => [flag, `${name}=${value}`]);

interface Inspected {
  id?: string;
  index?: { digest: string };
  variants?: { config?: { config?: { Labels?: Record<string, string> } } }[];
}

export async function inspectImage(program: string, name: string): Promise<ImageInfo | undefined> {
  const { ok, stdout, complaint } = await runProgram([program, "image", "inspect", name]);
  if (!ok && /XPC|system start/.test(complaint)) {
    throw new SandboxError("engine-unreachable", `Apple's container service does not answer: ${complaint}`, {
      hint: "Start it with `container system start`.",
    });
  }
  const [image]: Inspected[] = ok ? JSON.parse(stdout) : [];
  return (
    image && { id: image.index?.digest ?? image.id ?? name, labels: image.variants?.[0]?.config?.config?.Labels ?? {} }
  );
}

export async function buildImage(program: string, options: BuildOptions): Promise<void> {
  const { tag, onProgress, signal } = options;
  const cleanup = new Cleanup();
  try {
    const scratch = new Scratch(undefined, cleanup);
    const build = [
      ...[
        program,
        "build",
        "--progress",
        "plain",
        "--tag",
        tag,
        "--file",
        scratch.file("Dockerfile", options.dockerfile),
      ],
      ...flags("--build-arg", options.buildArgs),
      ...flags("--label", options.labels),
      ...(options.fresh ? ["--no-cache"] : []),
      contextOf(options, scratch),
    ];
    const { ok, complaint } = await runProgram(build, { onProgress, signal });
    if (ok) return;
    throw new SandboxError("build-failed", `The image ${tag} could not be built:\n${complaint}`, {
      hint: "Correct the Dockerfile, or check `container builder status`, then build again.",
    });
  } finally {
    await cleanup.run();
  }
}

/** The program reads the context for itself, so one with hidden paths is copied without them. */
function contextOf({ context, hidden = [] }: BuildOptions, scratch: Scratch): string {
  if (context === undefined) return scratch.folder("context");
  const root = realpathSync(context);
  const secret = new Set(resolveHidden(hidden, [root]));
  if (secret.size === 0) return root;
  const copy = scratch.folder("context");
  cpSync(root, copy, { recursive: true, verbatimSymlinks: true, filter: (path) => !secret.has(path) });
  return copy;
}
