import { NAME_FRAGMENTS, secretKindOf } from "../judge/secret-names.ts";
import { isSecretValue } from "../judge/values.ts";
import { around, lineBefore, type Rule, type RuleMatch } from "./rule.ts";

const r = String.raw;

/** A quote, also as JSON or HTML escapes it. */
const QUOTE = r`(?:\\{0,3}["'\x60]|&quot;|\\u002[27])`;
const GAP = r`[ \t]{0,40}`;
const GAP_OR_BREAK = r`${GAP}(?:\r?\n${GAP})?`;
const TYPE = r`(?:\??: ?[&A-Za-z][\w'&<>\[\]|?. ]{0,24}?| string|\[\d{0,3}\])`;

/** All that can stand between a name and its value, with an example of each. */
const LINKS = [
  // "name": value, name := value, config["name"] = value, name: str = value, ${NAME:-value}
  r`${QUOTE}?\]?${TYPE}?${GAP}(?:={1,3}|:[=-]?|=>|\?=|<-)${GAP}(?:(?:[|>]-?)?\r?\n${GAP}(?=["'\w+/=-]{16,600}[,;]?\r?(?:\n|$)))?`,
  // env.NAME || "value", getenv("NAME") or "value"
  r`${QUOTE}?[\])]?${GAP_OR_BREAK}(?:\|\|=?|\?\?|\?:|or)${GAP_OR_BREAK}(?=${QUOTE})`,
  // set("name", "value"), getenv("NAME", default="value")
  r`${QUOTE}(?<=\(\s{0,40}\S{3,80}),${GAP_OR_BREAK}(?:default ?= ?)?(?=${QUOTE})`,
  // setName("value")
  r`\((?=${QUOTE})`,
  // <name>value, <string name="name">value
  r`${QUOTE}?>(?:<!\[CDATA\[)?(?=[^\s<]{10,600}(?:</|\]\]>))`,
  // key="name" value="value", name: NAME ⏎ value: value, variable "name" { default = "value"
  r`${QUOTE}?(?:,| \{(?:\s{1,40}(?:type|description|sensitive) [^\n]{1,120}){0,3})?${GAP_OR_BREAK}${QUOTE}?(?:value|default)${QUOTE}?${GAP}[:=]${GAP}`,
  // <key>name</key> <string>value
  r`</(?:key|name)>${GAP_OR_BREAK}<(?:string|value)>`,
  // --name value, ENV NAME value, #define NAME "value"
  r`(?<spaced>[ \t]{1,40})`,
];

/** What may open a value: a call that wraps it, a string's prefix, a quote, the scheme of an Authorization header. */
const OPENING = r`(?:(?:(?:new )?[\w.:\[\]]{1,30}\(|[bru@$L])?(?<quote>"""|${QUOTE}))?(?:(?:Bearer|Basic|Token|Bot|ApiKey) )?`;

const VALUE_BY_QUOTE: Record<string, RegExp> = {
  '"': /(?:[!#-[\]-~]|\\{1,2}[!#-[\]-mo-~]){10,2000}(?=(?:\\{1,2}n)?\\{0,3}")/y,
  "'": /[!-&(-~]{10,2000}(?=')/y,
  "`": /[!-_a-~]{10,2000}(?=`)/y,
};
/** Amid code, a value without quotes is one word that nothing calls or indexes. */
const WORD = /(?=([\w+/~.-]{10,2000}={0,2}))\1(?=[\s"'`,;&<)}\]\\\0#]|$)/y;
/** Where settings or a shell's words are written, it runs to the next space, whatever is in it. */
const REST_OF_WORD = /[!-~]{10,200}?(?=(?:\\n|["',]){0,3}(?:[ \t]+(?:[#\\-]|[A-Z_]+=)|[ \t]*(?:\r?\n|$))|<\/|\]\]>)/y;
const SETTING_START = /^(?:[\s#"'<*-]|export |ENV |ARG |set |\$env:|\xef\xbb\xbf)*$|(?: --?| -e |<)$/;
const EXPRESSION =
  /^[!&*(<[{@$:-]{0,3}[A-Za-z_$][\w$]*(?:(?:\.|\?\.|->|::)[A-Za-z_$][\w$]*)*(?:[(<[].*[)>\]]|\(|\[)(?:\.\w+|[!?,;:)}])*$|^[([{].*[)\]}][,;]?$/;
const MEMBER_PATH = /^[A-Za-z_$][\w$]{0,30}(?:(?:\??\.|->|::)[A-Za-z_$][\w$]{0,30})+[,;]?$/;

/** A search box's key is printed in every page of the site. */
const SEARCH_WIDGET = /indexName|docsearch/i;
const LOCKFILES = /(?:^|\/)(?:[^/]*[.-]lock(?:\.json|\.ya?ml)?|npm-shrinkwrap\.json|go\.sum)$/;

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

/** The whole name around the fragment that was found. */
function nameOf({ text, start, groups: { tail = "" } }: RuleMatch): { name: string; start: number } {
  let from = start;
  while (from > start - 60 && /[\w.-]/.test(text.charAt(from - 1))) from--;
  if (text[from - 1] === "\\") from++;
  return { name: text.slice(from, start) + tail, start: from };
}

function quotedValue({ text, end }: RuleMatch, quote: string): string | undefined {
  const value = matchAt(VALUE_BY_QUOTE[quote.slice(-1)] ?? WORD, text, end)?.replace(/\\+$/, "");
  // In "token=" + a + "&b" the quote closes a string, and what follows it is code.
  const isCode = value && /^[+.].*[+.]$|^[,;)\]}].*[=:(,[+]$|^\+[\w.]+[(),;]/.test(value) && !/^[\w+/]+$/.test(value);
  return isCode ? undefined : value;
}

function bareValue({ text, end }: RuleMatch, before: string): string | undefined {
  const word = matchAt(WORD, text, end);
  const value = (SETTING_START.test(before) && (word?.length ?? 0) < 20 && matchAt(REST_OF_WORD, text, end)) || word;
  if (!value || EXPRESSION.test(value) || MEMBER_PATH.test(value)) return undefined;
  return /^[A-Za-z_]{0,19}[,;]?$/.test(value) ? undefined : value.replace(/[.,;]$/, "");
}

function pickAssigned(match: RuleMatch): string | undefined {
  const { name, start } = nameOf(match);
  const kind = secretKindOf(name);
  if (!kind) return undefined;
  const { quote, spaced } = match.groups;
  const before = lineBefore({ text: match.text, start }, 60);
  if (spaced && !quote && !isDirective(name, before)) return undefined;
  const value = quote ? quotedValue(match, quote) : bareValue(match, name.startsWith("-") ? " -" : before);
  if (!value || !isSecretValue(value, kind)) return undefined;
  return /^api_?key$/i.test(name) && SEARCH_WIDGET.test(around(match, 200)) ? undefined : value;
}

/** Whether a space alone assigns to this name, which in a sentence it does not. */
function isDirective(name: string, before: string): boolean {
  return /^--|^Bearer$/.test(name) || /^\s*(?:ENV |setenv |set (?:-\w+ )?)?$|\blogin \S+ $/.test(before);
}

const assignedSecret: Rule = {
  id: "assigned-secret",
  description: "secret: a random-looking value under a secret's name",
  generic: true,
  exceptPaths: LOCKFILES,
  prefixes: NAME_FRAGMENTS,
  pattern: new RegExp(
    r`(?=(?<tail>[\w.-]{3,48}))\k<tail>(?:${LINKS.join("|")})${OPENING}(?=[!-~]{10})(?=[A-Za-z_.]{0,19}[^A-Za-z_.\s(]|[A-Za-z_.]{20})`,
    "i",
  ),
  pick: pickAssigned,
};

/** Providers whose keys have no mark, where one is handed to their client or their command with no name. */
const providerArgument: Rule = {
  id: "provider-key",
  description: "API key beside its provider's name",
  generic: true,
  prefixes: ["mistral", "cohere", "wandb", "twilio"],
  pattern:
    /(?:mistral|cohere|wandb|twilio)(?:[\w.]{0,20}(?:\((?:["']\w{1,40}["'], ?)?| ?[=:] ?)\\?["']?| login )(?<secret>[a-z\d]{32}|[a-z\d]{40})(?![\w-])/i,
  pick(match) {
    const { secret = "" } = match.groups;
    const named = match.text.slice(match.start, match.end - secret.length);
    return !/id\b|rev|commit|sha|hash|version/i.test(named) && isSecretValue(secret, "key") ? secret : undefined;
  },
};

export const assignmentRules = [assignedSecret, providerArgument];
