import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^\/.*\/node_modules\/(?:@[^/]+\/)?[^/]+/;

/** The licences of the packages that a bundle's source files, by their absolute paths, come from. */
export function bundledLicences(sources) {
  const folders = new Set(sources.flatMap((path) => PACKAGE_FOLDER.exec(path) ?? []));
  const notices = [...folders].map((folder) => {
    const read = (file) => readFileSync(join(folder, file), "utf8").trim();
    const { name, version, license } = JSON.parse(read("package.json"));
    const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
    return [`${name} ${version}${license ? ` (${license})` : ""}`, ...texts.map(read)].join("\n\n");
  });
  return `${notices.sort().join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
