import { claimsOf, isPublicJwt, isSecretValue } from "../judge/values.ts";
import { around, lineBefore, type Rule, secretValue } from "./rule.ts";
import { base62, base64, base64url, eachOf, hex, token } from "./token.ts";

const AWS_KEY_ID_MARKS = ["AKIA", "ASIA", "ABIA", "ACCA"];

/** Cloud, hosting and data. */
export const cloudRules: Rule[] = [
  token({
    id: "aws-access-key",
    description: "AWS access key id",
    marks: AWS_KEY_ID_MARKS,
    body: "[A-Z\\d]{16}",
    // Neither DNA, nor hexadecimal, nor the id that every presigned link shows.
    when: (id, match) => !/^(?:[ACGTUN]+|[\dA-F]+)$/.test(id) && !/X-Amz-Credential=$/i.test(lineBefore(match, 20)),
  }),
  {
    id: "aws-secret-key",
    description: "AWS secret key",
    prefixes: AWS_KEY_ID_MARKS,
    pattern: /A(?:KIA|SIA|BIA|CCA)[A-Z\d]{16}\b(?=[\s\S]{0,120}?[\s"',:=](?<secret>[A-Za-z\d+/]{40})(?![\w+/=]))/,
    pick: ({ groups: { secret = "" } }) =>
      /[G-Z]/.test(secret) && isSecretValue(secret, "token") ? secret : undefined,
  },
  token({
    id: "google-oauth",
    description: "Google OAuth secret or token",
    marks: ["GOCSPX-", "ya29.", "1//0"],
    body: `(?<=-)${base64url(28)}|(?<=\\.)(?:[a-z]\\.)?${base64url(30)}|(?<=0)${base64url(60, 200)}(?![+/=])`,
  }),
  token({
    id: "azure-client-secret",
    description: "Azure client secret",
    lead: "[\\w~.-]{3}",
    marks: eachOf("", "0123456789", "Q~"),
    body: "[\\w~.-]{30,37}",
  }),
  token({
    id: "azure-key",
    description: "Azure storage or service key",
    lead: base64(52, 52),
    marks: ["JQQJ"],
    body: `${base64(28, 32)}={0,2}(?![+/])`,
  }),
  {
    id: "azure-account-key",
    description: "Azure storage or Cosmos DB key",
    generic: true,
    prefixes: ["storage", "cosmos", "primary", "secondary"],
    pattern: /(?:storage|cosmos|primary|secondary)[\w.-]{0,20}key\W{1,8}?(?<secret>[a-z\d+/]{86}==)/i,
    pick: secretValue("token"),
  },
  token({
    id: "azure-shared-access-signature",
    description: "Azure shared access signature",
    marks: ["sig="],
    body: "[\\w%+/]{42,64}(?:%3[Dd]|=)",
    when: (_, match) => /\bsv=20\d\d-/.test(around(match, 400)),
  }),
  token({
    id: "cloudflare-token",
    description: "Cloudflare token",
    marks: ["cfut_", "cfat_", "cfk_"],
    body: base62(40),
  }),
  token({
    id: "vercel-token",
    description: "Vercel token",
    marks: ["vcp_", "vci_", "vca_", "vcr_", "vck_"],
    body: base62(24),
  }),
  token({ id: "netlify-token", description: "Netlify token", marks: ["nfp_"], body: "\\w{36,}" }),
  token({ id: "fly-token", description: "Fly.io token", marks: ["fm2_"], body: `${base64(100)}={0,2}` }),
  token({ id: "heroku-key", description: "Heroku API key", marks: ["HRKU-"], body: base64url(36) }),
  token({ id: "render-key", description: "Render API key", marks: ["rnd_"], body: base62(28) }),
  token({
    id: "digitalocean-token",
    description: "DigitalOcean token",
    marks: ["dop_v1_", "doo_v1_", "dor_v1_"],
    body: hex(64),
  }),
  token({
    id: "supabase-key",
    description: "Supabase token or secret key",
    marks: ["sbp_", "sb_secret_"],
    body: `(?<=p_)${hex(40)}|(?<=t_)${base64url(31)}`,
  }),
  token({
    id: "supabase-service-key",
    description: "Supabase service key",
    marks: ["eyJ"],
    body: `${base64url(8, 200)}\\.eyJ${base64url(8, 1000)}\\.(?<random>${base64url(20)})`,
    when(jwt) {
      const claims = claimsOf(jwt) ?? "";
      return /"role":\s*"service_role"/.test(claims) && !isPublicJwt(claims);
    },
  }),
  token({ id: "neon-key", description: "Neon API key", marks: ["napi_"], body: base62(60) }),
  token({
    id: "planetscale-token",
    description: "PlanetScale token or password",
    marks: ["pscale_tkn_", "pscale_pw_", "pscale_oauth_"],
    body: "[\\w.=-]{32,}",
  }),
  token({ id: "databricks-token", description: "Databricks token", marks: ["dapi"], body: `${hex(32, 32)}(?:-\\d)?` }),
  token({ id: "mongodb-atlas-key", description: "MongoDB Atlas secret", marks: ["mdb_sa_sk_"], body: base64url(40) }),
];
