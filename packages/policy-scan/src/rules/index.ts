import { assignmentRules } from "./assignments.ts";
import { cloudRules } from "./cloud.ts";
import { codeHostRules } from "./code-hosts.ts";
import { loginRules } from "./logins.ts";
import { modelRules } from "./models.ts";
import { privateKeyRules } from "./private-keys.ts";
import type { Rule } from "./rule.ts";
import { serviceRules } from "./services.ts";

export const builtInRules: readonly Rule[] = [
  ...modelRules,
  ...codeHostRules,
  ...cloudRules,
  ...serviceRules,
  ...privateKeyRules,
  ...loginRules,
  ...assignmentRules,
];
