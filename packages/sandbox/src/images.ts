import type Docker from "dockerode";
import { SandboxError } from "./error.ts";
import { inspect } from "./runtimes/docker/requests.ts";
import type { Engine, Runtime } from "./types.ts";

export interface BuildOptions {
  tag: string;
  /** The text of the Dockerfile. */
  dockerfile: string;
  /** The folder that `COPY` reads, less what its `.dockerignore` names. Default: an empty one. */
  context?: string;
  /** Host paths to leave out of the context. */
  hidden?: readonly string[];
  buildArgs?: Readonly<Record<string, string>>;
  labels?: Readonly<Record<string, string>>;
  /** Uses no cached layer. */
  fresh?: boolean;
  /** Gets each line that the build prints. */
  onProgress?: (line: string) => void;
  signal?: AbortSignal;
}

export interface ImageInfo {
  id: string;
  labels: Record<string, string>;
}

export interface VolumeInfo {
  driver: string;
  /** The driver's options. A `local` volume with a `device` is a bind mount by another name. */
  options: Record<string, string>;
  labels: Record<string, string>;
  /** Where the content lies on the engine's machine. */
  mountpoint: string;
}

/** Builds and tags an image. If the build fails, an image that had the tag keeps it. */
export async function buildImage(runtime: Runtime, options: BuildOptions): Promise<void> {
  if (runtime.name === "docker")
    return (await import("./runtimes/docker/images.ts")).buildImage(runtime.engine, options);
  if (runtime.name === "container")
    return (await import("./runtimes/apple/images.ts")).buildImage(runtime.program, options);
  throw new SandboxError("unsupported", "bubblewrap uses the host's programs, and has no images.", {
    hint: "Use Docker to build an image.",
  });
}

/** The image of that name, if the runtime has it. */
export async function inspectImage(runtime: Runtime, name: string): Promise<ImageInfo | undefined> {
  if (runtime.name === "docker") {
    const image = await inspect<Docker.ImageInspectInfo>(
      runtime.engine,
      `GET /images/${encodeURIComponent(name)}/json`,
    );
    return image && { id: image.Id, labels: image.Config?.Labels ?? {} };
  }
  if (runtime.name === "container")
    return (await import("./runtimes/apple/images.ts")).inspectImage(runtime.program, name);
  return undefined;
}

/** The volume of that name, if the engine has it. */
export async function inspectVolume(engine: Engine, name: string): Promise<VolumeInfo | undefined> {
  const volume = await inspect<Docker.VolumeInspectInfo>(engine, `GET /volumes/${encodeURIComponent(name)}`);
  return (
    volume && {
      driver: volume.Driver,
      options: volume.Options ?? {},
      labels: volume.Labels ?? {},
      mountpoint: volume.Mountpoint,
    }
  );
}
