import { words } from "../words.ts";

/** What a name promises: a `password` may be short, and a `key` is only as telling as its value is long. */
export type SecretKind = "password" | "token" | "key";

/** Every name that is judged has one of these in it. */
export const NAME_FRAGMENTS = [
  "pass",
  "pwd",
  "_pw",
  "bindpw",
  "dbpw",
  "rootpw",
  "psk",
  "secret",
  "token",
  "key",
  "auth",
  "cred",
  "bearer",
  "jwt",
  "_pat",
];

const PASSWORD =
  /(?:password|passwd|passphrase|passcode)$|^(?:bind|db|require|store|key|ssh|smtp|admin|root|user)?(?:pass|pwd?)$/;
const TOKEN =
  /(?:secret|token|(?:api|access|secret|private|auth|app|master|license)key)$|^(?:(?:master)?auth|authorization|credentials?|creds|bearer|jwt|pat|psk)$/;

/** Words before `key` that make it a credential. */
const SECRET_KEYS = words(`
  access account admin aes api app application auth cipher client consumer crypt crypto decryption deploy developer enc
  encrypt encryption fernet functions hmac ingest integration jwt licence license master merchant preshared priv private
  rest role routing secret security server service session shared sign signature signing subscription webhook write
`);

/** A `key` of one of these is a credential, and the name of one may follow the telling word. */
const PROVIDERS = words(`
  ai algolia anthropic aws azure claude cloudflare cohere datadog deepl deepseek discord gemini github gitlab google
  grok groq heroku mailchimp mailgun mistral npm openai openrouter paypal pinecone postmark sendgrid sentry slack stripe
  supabase telegram twilio twitter
`);

/** Words before `key` or `token` that make it a handle or something that everyone may have. */
const HANDLES = words(`
  action anon authenticity backward cancel cancellation captcha change commit continuation creation cursor dedup design
  device etag export forward idempotency import lock marker next page pagination paging partition range recaptcha
  request resume site state sync task unit update verification verify version
`);

/** Words that make a `key` an index or an id, though a `token` is still a secret after them. */
const INDEXES = words(`
  aria assembly bucket cache column composite file flag foreign gpg group hash host index indexnow instrumentation item
  kms lookup map message object pgp primary project query record registry row search sort ssh storage test translation
  unique websocket
`);

const HARMLESS_NAME =
  /^--(?:no|skip|enable|disable|use|with|without)-|[cx]srf(?!.*(?:secret|key))|algolia.*search|search.?only|(?:render|first|second|next).?pass$|^pass.?(?:val|str|text|key.?(?:down|up))|mixpanel.*token/i;

/** Public values and digests (`md` is `md5`), unless the name says `secret` too: `PUBLIC_CLIENT_SECRET` is a leak. */
const PUBLIC = words("public pub publishable anon md sha");

/** Words that make a value stand for a secret without being it. */
const STAND_IN = words("example sample fake dummy mock invalid expected hashed encrypted sealed");

/** Words that may follow the telling one, as in `SECRET_KEY_BASE` and `apiKeyProd`. */
const SUFFIXES = words(`
  access admin b backup base ci db default dev hex key live main new old plain primary prod production raw root secondary
  smtp staging str string text v val value
`);

/** In capitals any word may follow, as in `TOKEN_GITHUB`, unless it makes the name about something else. */
const ATTRIBUTES = words(`
  abi addr address alg algorithm alias alphabet arn cert chars charset checksum code commit contract digest dir domain
  endpoint etag field file fingerprint format guid hash header id ids iv label md mint name nonce oid param path pattern
  prefix program re ref regex rev sha sid signature thumbprint type uri url user username uuid version
`);

/** Says what kind of secret a variable, flag or field of this name holds, if any. */
export function secretKindOf(name: string): SecretKind | undefined {
  if (HARMLESS_NAME.test(name)) return undefined;
  const parts = (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((part) => part.toLowerCase());
  const shouted = name === name.toUpperCase();
  for (let at = parts.length - 1; at >= 0; at--) {
    const word = parts[at]?.replace(/(?<=^(?:key|token|secret|password))s$/, "") ?? "";
    const kind = kindOfWord(word, parts[at - 1], name);
    if (kind === "harmless") return undefined;
    if (kind) return isExcused(parts) ? undefined : kind;
    const isPurpose = word === "for" || parts[at - 1] === "for";
    if (shouted || isPurpose ? ATTRIBUTES.has(word) : !SUFFIXES.has(word) && !PROVIDERS.has(word)) return undefined;
  }
  return undefined;
}

function isExcused(parts: readonly string[]): boolean {
  return parts.some((part) => STAND_IN.has(part) || (PUBLIC.has(part) && !parts.includes("secret")));
}

function kindOfWord(word: string, previous: string | undefined, name: string): SecretKind | "harmless" | undefined {
  if (PASSWORD.test(word)) return "password";
  if (word !== "key" && !TOKEN.test(word)) return undefined;
  if (word === "pat") return /PAT|github|gitlab|azure|devops/.test(name) ? "token" : undefined;
  if (word.endsWith("secret")) return "token";
  if (/(?:account|azure)_?storage_?key/i.test(name)) return "key";
  if ((word === "key" || word === "token") && HANDLES.has(previous ?? "")) return "harmless";
  if (word === "key" && INDEXES.has(previous ?? "")) return "harmless";
  if (word !== "key") return /^[cC]lientToken$/.test(name) ? "harmless" : "token";
  if (SECRET_KEYS.has(previous ?? "")) return "token";
  return PROVIDERS.has(previous ?? "") || /^(?:[A-Z\d_]+_)?KEY/.test(name) ? "key" : undefined;
}
