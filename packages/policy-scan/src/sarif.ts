import type { Finding } from "./finding.ts";

/** Findings as a SARIF 2.1.0 log, which code hosts and editors can show. */
export function toSarif(findings: readonly Finding[], tool: { name: string; version: string }) {
  const rules = new Map(findings.map(({ rule, fix }) => [rule, { id: rule, help: { text: fix } }]));
  const results = findings.map(({ rule, severity, path, line, commit, message, fingerprint }) => ({
    ruleId: rule,
    level: severity === "block" ? "error" : "warning",
    message: { text: message },
    locations: path === "" ? [] : [locationOf(path, line)],
    partialFingerprints: { "coop/v1": fingerprint },
    ...(commit && { properties: { commit } }),
  }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver: { ...tool, rules: [...rules.values()] } }, results }],
  };
}

function locationOf(path: string, startLine = 1) {
  const uri = path.split("/").map(encodeURIComponent).join("/");
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region: { startLine } } };
}
