import { type Rule, secretValue } from "./rule.ts";
import { base62, base64url, hex, token } from "./token.ts";

/** Code hosts and package registries. */
export const codeHostRules: Rule[] = [
  token({
    id: "github-token",
    description: "GitHub token",
    marks: ["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"],
    body: `(?<=pat_)\\w{70,}|\\d{1,12}_eyJ[\\w-]{8,200}\\.${base64url(8, 1000)}\\.(?<random>${base64url(20)})|${base62(36)}`,
  }),
  token({
    id: "gitlab-token",
    description: "GitLab token",
    marks: ["glpat-", "gldt-", "glrt-", "glptt-", "gloas-", "glcbt-", "glsoat-", "glagent-"],
    body: `${base64url(20)}(?:\\.(?:[a-z\\d]{2}\\.)?[a-z\\d]{9})?`,
  }),
  token({ id: "npm-token", description: "npm token", marks: ["npm_"], body: base62(36) }),
  token({ id: "pypi-token", description: "PyPI token", marks: ["pypi-AgE"], body: base64url(60) }),
  token({ id: "rubygems-key", description: "RubyGems API key", marks: ["rubygems_"], body: hex(48) }),
  {
    id: "crates-io-token",
    description: "crates.io token",
    prefixes: ["cargo", "crates"],
    pattern: /(?:cargo|crates)[\s\S]{0,80}?\b(?<secret>cio[a-z\d]{32})\b/i,
    pick: secretValue("token"),
  },
  token({
    id: "docker-hub-token",
    description: "Docker Hub token",
    marks: ["dckr_pat_", "dckr_oat_"],
    body: base64url(27),
  }),
];
