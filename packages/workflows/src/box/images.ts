import { createHash } from "node:crypto";
import { delimiter, join } from "node:path";
import type { Project, User } from "../config/index.ts";
import { readSettingsText } from "../config/small-file.ts";
import type { Host } from "../core/host.ts";
import { PROJECT_DOCKERFILE } from "./workspace.ts";

/** What `coop build` makes: a base system with the pinned agent CLIs. */
export const BOX_IMAGE = "coop-box";

/** The project's own image. Its tag follows the Dockerfile, so an edit takes effect only through `coop build`. */
export function projectImage(project: Project): { tag: string; dockerfile: string } | undefined {
  const dockerfile = readSettingsText(join(project.root, PROJECT_DOCKERFILE));
  if (dockerfile === undefined) return undefined;
  return {
    tag: `coop-${project.id}:${createHash("sha256").update(dockerfile).digest("hex").slice(0, 12)}`,
    dockerfile,
  };
}

export function imagesFor(project: Project): { image: string; relayImage?: string } {
  const { image } = project.settings;
  return image ? { image } : { image: projectImage(project)?.tag ?? BOX_IMAGE, relayImage: BOX_IMAGE };
}

/** Where `coop build` installs the pinned agent CLIs for bubblewrap, which has no image. */
export function pinnedClisDir({ paths }: User): string {
  return join(paths.cache, "agent-clis");
}

/** The host's environment, with the pinned CLIs behind the user's own on PATH. */
export function envWithPinnedClis(user: User): Host["env"] {
  const { env } = user.host;
  return { ...env, PATH: [env.PATH, join(pinnedClisDir(user), "node_modules/.bin")].filter(Boolean).join(delimiter) };
}
