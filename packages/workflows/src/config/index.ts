export { splitArgv } from "./argv.ts";
export { invalidSetting, parseAt } from "./invalid.ts";
export { findProject, openProject, type Project, type ProjectPaths } from "./project.ts";
export type { ContextRoute, ProjectFile } from "./project-file.ts";
export { type Egress, loadSettings, readAgentsEnv, type Settings, type User, type UserPaths } from "./settings.ts";
export { readYamlFile, type Validator, type YamlFile } from "./yaml-file.ts";
