import { UUID } from "../judge/randomness.ts";
import { NAME_FRAGMENTS, type SecretKind, secretKindOf } from "../judge/secret-names.ts";
import { isSecretValue } from "../judge/values.ts";
import { bareValue, quotedValue, type Setting } from "./assigned-value.ts";
import { ASSIGNMENT } from "./assignment-syntax.ts";
import { around, lineBefore, type Rule, type RuleMatch, secretValue } from "./rule.ts";

/** Back to the start of a name, which the letter of an escape is no part of. */
const NAME_SO_FAR = /(?<=(?<!\\)([\w.-]{0,60}))/y;
const LINE_START = /^(?:[\s#"'<*-]|export |ENV |ARG |set |\$env:|\xef\xbb\xbf)*$/;
/** Where a space alone assigns to a name, which in a sentence it does not. */
const DIRECTIVE = /^\s*$|\b(?:ENV|setenv|setx?(?: -\w+)?|SetEnv|\w+_header|\w+_param|login \S+) (?:\S+:)?$|\bset\($/;
/** A function that is given a secret's name or id, not its value. */
const QUESTION = /(?:^|[._])(?:get|is|has|find|fetch|read|load|lookup|delete|revoke)[A-Z_]\w*$/;
/** A token in the address of a badge, a picture or a meeting is there to be shared. */
const SHARED_LINK = /https?:\/\/\S*(?:badge|shields\.io|zoom\.us|alt=media|\.(?:svg|png|jpe?g|gif|webp)\?)\S*$/;
/** A search box's key is printed in every page of the site. */
const SEARCH_WIDGET = /indexName|docsearch/i;
/** So is the token of a script that counts visitors. */
const ANALYTICS = /(?:mixpanel\.init|cf-beacon)\W+$/;
/** How a setting names the OpenPGP key to sign with. */
const PGP_FINGERPRINT = /^[\dA-F]{40}$/;
const HASH_ENTRY = /(?<![\w.-])([\w.-]{1,60})"?: ?"([\da-f]{16,128})"/g;
const LOCKFILES = /(?:^|\/)(?:[^/]*[.-]lock(?:\.json|\.ya?ml)?|npm-shrinkwrap\.json|go\.sum)$/;

interface Name {
  name: string;
  kind: SecretKind;
  /** What precedes it on its line. */
  before: string;
}

/** The whole name around the fragment that was found, if it is a secret's. */
function secretNameOf({ text, start, groups: { tail = "" } }: RuleMatch): Name | undefined {
  NAME_SO_FAR.lastIndex = start;
  const from = start - (NAME_SO_FAR.exec(text)?.[1]?.length ?? 0);
  const name = text.slice(from, start) + tail;
  const isSpelledOut =
    /^key$/i.test(name) && /\b(?:api|secret|access) $/i.test(text.slice(Math.max(0, from - 8), from));
  const kind = isSpelledOut ? "token" : secretKindOf(name);
  return kind && { name, kind, before: lineBefore({ text, start: from }, 60) };
}

/** Whether something that reads like an assignment is not one. */
function isLookAlike(match: RuleMatch, { name, kind, before }: Name): boolean {
  const { quote, spaced, call, element, item, list = item } = match.groups;
  // The end of a path, a package's name or an image's; a field of an ARN or of /etc/passwd.
  if (/\w\/$/.test(before) && !name.startsWith("-")) return true;
  if (/\w:$/.test(before) && match.text[match.end - 1] === ":") return true;
  // `tokens` are secrets in a list, and otherwise a lexer's or a package's name.
  if (list ? !/s$/i.test(name) : /(?:tokens|keys)$/.test(name)) return true;
  // A form's nonce, and a word that a style sheet colours.
  if (name === "_token" && /["']$/.test(before)) return true;
  if (element) return /\bclass(?:Name)?="[^"]*$/.test(before);
  if (call) return kind === "key" || QUESTION.test(name);
  if (!spaced) return false;
  // The verb, as in "Pass `--flag=value`".
  if (quote) return /^pass$/i.test(name);
  return !/^--|^-\w+pass$|^Bearer$/.test(name) && !DIRECTIVE.test(before);
}

function settingOf({ groups: { tight, spaced, element, block } }: RuleMatch, { name, before }: Name): Setting {
  if (name.startsWith("-")) return "shell";
  if (LINE_START.test(before)) return tight ? "shell" : "settings";
  const isVariable = /^[A-Z\d_]+$/.test(name) && /(?<!\b(?:var|let|const))[\s"=]$/.test(before);
  if (tight && (isVariable || / $(?<=\w=[^\s;()]+ )|-literal=$/.test(before))) return "shell";
  return (spaced ?? element ?? block) ? "settings" : "code";
}

/** Whether a value is one of a table of hashes, in which some file or module happens to be named `auth` or `token`. */
function isAmongHashes(match: RuleMatch, value: string): boolean {
  if (!/^[\da-f]+$/.test(value)) return false;
  const others = Array.from(around(match, 300).matchAll(HASH_ENTRY)).filter(
    ([, name = "", hash = ""]) => hash.length === value.length && !/id$|key$|salt/i.test(name) && !secretKindOf(name),
  );
  return others.length >= 2;
}

function isPublicHere(match: RuleMatch, { name, before }: Name, value: string): boolean {
  if (isAmongHashes(match, value)) return true;
  // Jenkins knows each of its credentials by a UUID.
  if (UUID.test(value) && /credentials?\W+$/i.test(match.text.slice(match.start, match.end))) return true;
  if (ANALYTICS.test(before) || (/signing.?key$/i.test(name) && PGP_FINGERPRINT.test(value))) return true;
  if (/[?&;]$/.test(before)) return SHARED_LINK.test(lineBefore(match, 300));
  return /^api_?key$/i.test(name) && SEARCH_WIDGET.test(around(match, 200));
}

const assignedSecret: Rule = {
  id: "assigned-secret",
  description: "secret, a random-looking value under a secret's name",
  generic: true,
  exceptPaths: LOCKFILES,
  prefixes: NAME_FRAGMENTS,
  pattern: ASSIGNMENT,
  pick(match) {
    const name = secretNameOf(match);
    if (!name || isLookAlike(match, name)) return undefined;
    const { quote } = match.groups;
    const value = quote ? quotedValue(match, quote) : bareValue(match, settingOf(match, name));
    return value && isSecretValue(value, name.kind) && !isPublicHere(match, name, value) ? value : undefined;
  },
};

/** Providers whose keys have no mark, where one is handed to their client or their command with no name. */
const providerArgument: Rule = {
  id: "provider-key",
  description: "API key beside its provider's name",
  generic: true,
  prefixes: ["mistral", "cohere", "wandb"],
  pattern:
    /(?:mistral|cohere|wandb)(?:[\w.]{0,20}(?:\((?:key ?= ?)?| ?[=:] ?)\\?["']?| login )(?<secret>[a-z\d]{32}|[a-z\d]{40})(?![\w-])/i,
  pick(match) {
    const { secret = "" } = match.groups;
    const named = match.text.slice(match.start, match.end - secret.length);
    return !/id\b|rev|commit|sha|hash|version/i.test(named) && isSecretValue(secret, "key") ? secret : undefined;
  },
};

/** Twilio's token has no mark, but is given right after the account's id, which has. */
const twilioToken: Rule = {
  id: "twilio-token",
  description: "Twilio auth token",
  prefixes: ['"AC', "'AC", " AC"],
  pattern: /["' ]AC[\da-f]{32}(?:["'],\s{0,40}["']|:)(?<secret>[\da-f]{32})\b/,
  pick: secretValue("token"),
};

export const assignmentRules = [assignedSecret, providerArgument, twilioToken];
