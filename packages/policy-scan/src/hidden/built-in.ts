import { words } from "../words.ts";

/** Folders that hold nothing but credentials. */
const FOLDERS = words(".aws .azure .gnupg .kube .password-store .secrets .ssh");

/** At the top of a project these hold credentials. Deeper down they are as often a module of its source. */
const TOP_FOLDERS = words("credentials secrets");

const NAMES = words(`
  .dev.vars .dockercfg .dockerconfigjson .env .envrc.local .flaskenv .git-credentials .htpasswd .my.cnf .mylogin.cnf
  .netrc .npmrc .pgpass .pypirc .s3cfg .secret .secrets .terraformrc .vault-token .vault_pass .vault-password _netrc
  application_default_credentials.json credentials credentials.tfrc.json kubeconfig secrets
`);

const EXTENSIONS = words(`
  env jks kdbx key keystore keytab kubeconfig ovpn p12 p8 pem pfx pkcs12 ppk secret secrets tfstate tfvars
`);

const PATTERNS = [
  /^\.env[.-]/,
  /^\.dev\.vars\./,
  /^id_(?:rsa|dsa|ecdsa|ed25519)(?:$|[._-])/,
  /^\.?(?:secrets?|credentials|kubeconfig)(?:[._-](?:local|dev|staging|prod|production))?\.(?:json|ya?ml|toml|ini|txt|csv|properties|conf)$/,
  /^(?:client_secret|service[_-]?account)[^/]*\.json$/,
  /\.tfvars\.json$|\.tfstate\./,
];

/** Files that credentials are often kept in, where the name alone would say too little. */
const PATHS = /(?:^|\/)(?:\.docker\/config\.json|\.cargo\/credentials\.toml|\.config\/gh\/hosts\.yml)$/;

const TEMPLATE = /(?:^|[._-])(?:example|sample|template|tmpl|tpl|dist|defaults|schema)(?:\.|$)/;
const PUBLIC = /\.pub$|^(?:cacerts?|ca-bundle|ca-certificates|roots)\.pem$/;

const SOURCE = words(`
  c cc cjs clj cpp cs css cts dart ex exs go h hpp html java js jsx kt lua m map md mdx mjs mts php py pyi rb rs rst
  scala svelte swift tf ts tsx vue zig
`);

/** What built-in names say about the things in one folder. Paths and names are in lower case. */
export class BuiltInNames {
  /** Empty, or ending in a slash. */
  readonly #folder: string;
  readonly #hidesAll: boolean;
  readonly #hidesData: boolean;

  constructor(folder: string) {
    const names = folder.split("/");
    this.#folder = folder;
    this.#hidesAll = TOP_FOLDERS.has(names[0] ?? "") || names.some((name) => FOLDERS.has(name));
    this.#hidesData = names.some((name) => TOP_FOLDERS.has(name));
  }

  hidesFolder(name: string): boolean {
    return this.#hidesAll || FOLDERS.has(name) || (this.#folder === "" && TOP_FOLDERS.has(name));
  }

  hidesFile(name: string): boolean {
    if (this.#hidesAll) return true;
    const dot = name.lastIndexOf(".");
    const extension = dot === -1 ? "" : name.slice(dot + 1);
    if (SOURCE.has(extension) || TEMPLATE.test(name) || PUBLIC.test(name)) return false;
    if (NAMES.has(name) || EXTENSIONS.has(extension) || PATHS.test(this.#folder + name)) return true;
    if (PATTERNS.some((pattern) => pattern.test(name))) return true;
    return this.#hidesData && !name.startsWith(".git") && name !== "package.json";
  }
}
