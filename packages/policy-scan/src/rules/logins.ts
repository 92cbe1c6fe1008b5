import { looksRandom, UUID } from "../judge/randomness.ts";
import { isSecretValue, isStandIn } from "../judge/values.ts";
import { around, type Rule, secretValue } from "./rule.ts";

/** This machine, a service beside it in a compose file, or a name that is kept for documentation. */
const NOT_A_REAL_HOST =
  /^(?:[^.]*$|127\.|0\.0\.0\.0|\[|[$%{<])|(?:^|\.)(?:localhost|local|test|invalid|docker\.internal)$|example|(?:^|\.)(?:my|your|some)?(?:host|domain|server|proxy|foo|bar|company|site)(?:name)?\.[a-z]+$/i;

function percentDecoded(text: string): string {
  return text.replace(/%([\da-f]{2})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

/** On a real host a password that a person made up counts too. Anywhere else it must look generated. */
function isRealPassword(password: string, host: string): boolean {
  if (password.length < 8 || isStandIn(password)) return false;
  if (looksRandom(password)) return true;
  return (
    !NOT_A_REAL_HOST.test(host) &&
    /\d/.test(password) &&
    /[a-z]/i.test(password) &&
    !/pass|test|pwd|^key/i.test(password)
  );
}

const SERVER =
  /\b(?:server|host|data source|addr(?:ess)?)=(?:tcp:)?([\w.-]*)|\b(?:user(?: id|name)?|uid|dbname|database)=/i;

/** More of the same command, which may go on over several lines. */
const ARGUMENTS = String.raw`(?:[^\n|;]|\\\r?\n){0,200}?`;
const PASSWORD_ARGUMENTS = [
  String.raw`curl${ARGUMENTS}\s(?:-u|--user)[ =]?\\?["']?[\w.@-]{1,80}:`,
  String.raw`(?:mysql|mariadb)${ARGUMENTS}\s-p`,
  String.raw`(?:mongo(?:sh|dump|restore)?|sshpass|(?:docker|az) login)(?= )${ARGUMENTS}\s-p ?`,
  String.raw`redis-cli${ARGUMENTS}\s-a `,
  String.raw`sqlcmd${ARGUMENTS}\s-P ?`,
  `(?:identified by|ConvertTo-SecureString(?: -String)?) (?=["'])`,
];

/** Calls whose last argument, but for options, is a password or a signing key. */
const LOGIN_CALLS = [
  "login(",
  "auth(",
  "auth=(",
  "credential(",
  "credentials(",
  "getConnection(",
  "PDO(",
  "jwt.sign(",
  "jwt.verify(",
  "jwt.encode(",
  "jwt.decode(",
  "createHmac(",
];
const CALL_ARGUMENT = String.raw`(?:\{[^{}\n]{0,100}\}|[^,(){}\n]{1,100}),\s{0,40}`;
const CALL_END = String.raw`(?=,?\s{0,40}(?:[){]|algorithm))`;

/** Passwords that are written into an address, a command or a call. */
export const loginRules: Rule[] = [
  {
    id: "url-password",
    description: "password in a URL",
    generic: true,
    prefixes: ["://", ":\\/\\/"],
    pattern:
      /:(?<=[A-Za-z\d]:)(?:\/\/|\\\/\\\/)(?<user>[^\s:/?#"'`<>\\]{0,100}):(?!\d{1,5}[/?#,])(?<secret>[^\s/"'`\\]{1,200}|[A-Za-z\d+/]{16,200}={0,2})@(?<host>[\w$%{<[.-]{1,100})/,
    pick({ groups: { user, secret = "", host = "" } }) {
      if (secret === user || /[^!-~]/.test(secret) || /(?:^|\.)sentry\.io$/.test(host)) return undefined;
      return isRealPassword(percentDecoded(secret), host) ? secret : undefined;
    },
  },
  {
    id: "url-token",
    description: "token in a git URL",
    generic: true,
    prefixes: ["@github.", "@gitlab.", "@bitbucket.", "@dev.azure."],
    pattern: /@(?<=https?:\/\/(?<secret>[\w-]{20,100})(?::|:x-oauth-basic)?@)/,
    pick: secretValue("token"),
  },
  {
    id: "dsn-password",
    description: "password in a database address",
    generic: true,
    prefixes: ["@tcp(", "jdbc:oracle:"],
    pattern:
      /@tcp\((?<=\w:(?<before>[^\s:"'`]{8,100})@tcp\()(?=(?<tcpHost>[\w.-]{0,100}))|jdbc:oracle:\w{1,8}:\w{1,60}\/(?<after>[^\s@]{8,100})@\/{0,2}(?<oracleHost>[\w.-]{0,100})/,
    pick({ groups: { before, after, tcpHost, oracleHost } }) {
      const secret = before ?? after ?? "";
      return isRealPassword(secret, tcpHost ?? oracleHost ?? "") ? secret : undefined;
    },
  },
  {
    id: "connection-string-password",
    description: "password in a connection string",
    generic: true,
    prefixes: ["password=", "pwd=", "password = "],
    pattern:
      /(?:password|pwd)(?:=(?<=(?:; ?|["'])[a-z]{3,8}=)| = (?<=; ?password = )(?=[^\s.(]+;))\{?(?<secret>[!#-&(-:<-[\]-~]{8,128}?)(?=\}?(?:[;"'\s\\]|$))/i,
    pick(match) {
      const { secret = "" } = match.groups;
      const server = SERVER.exec(around(match, 200));
      return server && isRealPassword(secret, server[1] ?? "") ? secret : undefined;
    },
  },
  {
    id: "command-password",
    description: "password on a command line",
    generic: true,
    prefixes: [
      "curl ",
      "mysql",
      "mariadb",
      "mongo",
      "sshpass",
      "docker login",
      "az login",
      "redis-cli",
      "identified by",
      "sqlcmd",
      "ConvertTo-SecureString",
    ],
    pattern: new RegExp(String.raw`(?:${PASSWORD_ARGUMENTS.join("|")})\\?["']?(?<secret>[!#-&(-[\]-~]{10,200})`, "i"),
    pick: secretValue("password"),
  },
  {
    id: "piped-password",
    description: "password piped to a login",
    generic: true,
    prefixes: ["echo "],
    pattern: /echo (?:-n )?["']?(?<secret>[!#-&(-{}~]{10,200})["']? ?\|[^\n|]{1,200}--(?:password-stdin|with-token)/,
    pick: secretValue("password"),
  },
  {
    id: "call-password",
    description: "password or key in a call",
    generic: true,
    prefixes: LOGIN_CALLS,
    pattern: new RegExp(
      String.raw`[\w.=]{3,13}\((?:${CALL_ARGUMENT}){1,2}b?\\?(["'])(?<secret>[!#-&(-[\]-~]{10,200})\\?\1${CALL_END}`,
      "i",
    ),
    // With no name to go by, a UUID is more likely the id of an account.
    pick: ({ groups: { secret = "" } }) =>
      !UUID.test(secret) && isSecretValue(secret, "password") ? secret : undefined,
  },
];
