/**
 * A random key for a box to hold in place of a real one. It keeps the real key's public prefix, such as
 * `sk-ant-oat01-`, because programs tell kinds of key apart by it.
 */
export function createStandIn(secret = ""): string {
  const prefix = /^(sk-ant-[a-z]{3,5}\d\d-|sk-proj-|sk-|xai-|AIza|gh[opsu]_|github_pat_)/.exec(secret)?.[0] ?? "";
  return `${prefix}coop-stand-in-${crypto.randomUUID()}`;
}
