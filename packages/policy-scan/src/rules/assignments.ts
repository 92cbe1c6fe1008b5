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
  r`${QUOTE}?\]?${TYPE}?${GAP}(?:={1,3}|:[=-]?|=>|\?=|<-)${GAP}(?:(?:[|>]-?)?\r?\n${GAP}(?=(?:["'][!-~]{10,600}["']|[\w+/=-]{16,600})[,;]?\r?(?:\n|$)))?`,
  // env.NAME || "value", getenv("NAME") or "value"
  r`${QUOTE}?[\])]?${GAP_OR_BREAK}(?:\|\|=?|\?\?|\?:|or)${GAP_OR_BREAK}(?=${QUOTE})`,
  // set("name", "value"), getenv("NAME", default="value")
  r`${QUOTE}(?<=[\w>]\(\s{0,40}${QUOTE}[\w.:-]{3,80}${QUOTE}),${GAP_OR_BREAK}(?:default ?= ?)?(?=${QUOTE})`,
  // setName("value")
  r`(?<call>\()(?=${QUOTE})`,
  // <name>value, <string name="name">value, <key>name</key><string>value
  r`(?<element>${QUOTE}?>|</(?:key|name)>${GAP_OR_BREAK}<(?:string|value)>)(?:<!\[CDATA\[)?(?=[^\s<]{10,600}(?:</|\]\]>))`,
  // key="name" value="value", name: NAME ⏎ value: value, variable "name" { default = "value"
  r`${QUOTE}?(?:,| \{(?:\s{1,40}(?:type|description|sensitive) [^\n]{1,120}){0,3})?${GAP_OR_BREAK}${QUOTE}?(?:value|default)${QUOTE}?${GAP}[:=]${GAP}`,
  // --name value, ENV NAME value, #define NAME "value"
  r`(?<spaced>[ \t]{1,40})`,
];

const WRAPPER = r`(?:new )?[\w.:\[\]]{0,24}(?:str|string|secret|credentials?|bytes?|from|fromhex|decode|encode|some|of|new)`;

/** What may open a value: a call that wraps it, a string's prefix, a quote, the scheme of an Authorization header. */
const OPENING = r`(?:(?:${WRAPPER}\()?[bfru@$L]{0,2}(?<quote>"""|${QUOTE}))?(?:(?:Bearer|Basic|Token|Bot|ApiKey) )?`;

/** Spares the cost of judging what is plainly too short, or a call. */
const WORTH_A_LOOK = r`(?=[!-~]{10})(?:(?<=["'\x60])|(?![a-z_.]{0,15}[,;]?\s|[a-z_.]{4,60}\())`;

const VALUE_BY_QUOTE: Record<string, RegExp> = {
  '"': /(?:[!#-[\]-~]|\\{1,2}[!#-[\]-mo-~]){10,2000}(?=(?:\\{1,2}n)?\\{0,3}")/y,
  "'": /[!-&(-~]{10,2000}(?=')/y,
  "`": /[!-_a-~]{10,2000}(?=`)/y,
};
/** Amid code, a value without quotes is one word that nothing calls or indexes. */
const WORD = /(?=([\w+/~.-]{10,2000}={0,2}))\1(?=[\s"'`,;&<)}\]\\\0#]|$)/y;
/** Where settings or a shell's words are written, it runs to the next space, whatever is in it. */
const REST_OF_WORD = /[!-~]{10,200}?(?=(?:\\n|["',]){0,3}(?:[ \t]+(?:[#\\-]|[A-Z_]+=)|[ \t]*(?:\r?\n|$))|<\/|\]\]>)/y;
const SETTING_START = /^(?:[\s#"'<*-]|export |ENV |ARG |set |\$env:|\xef\xbb\xbf)*$| -e $/;
const EXPRESSION =
  /^[!&*(<[{@$:-]{0,3}[A-Za-z_$][\w$]*(?:(?:\.|\?\.|->|::)[A-Za-z_$][\w$]*)*(?:[(<[].*[)>\]]|\(|\[)(?:\.\w+|[!?,;:)}])*$|^[([{].*[)\]}][,;]?$/;
const MEMBER_PATH = /^[A-Za-z_$][\w$]{0,30}(?:(?:\??\.|->|::)[A-Za-z_$][\w$]{0,30})+[!,;:)\]}]*$/;
const QUOTED = /^[bfru@]{0,2}\\*["'`]|^[\w.]+\(["'`]/;
const NEXT_PARAMETER = /^([\w.%~+/=-]+)&(?:amp;)?[a-z_]{2,}=.*/;

/** A token in the address of a badge, a picture or a meeting is there to be shared. */
const SHARED_LINK = /https?:\/\/\S*(?:badge|shields\.io|zoom\.us|alt=media|\.(?:svg|png|jpe?g|gif|webp)\?)\S*$/;

/** A search box's key is printed in every page of the site. */
const SEARCH_WIDGET = /indexName|docsearch/i;
/** A function that is given a secret's name or id, not its value. */
const QUESTION = /(?:^|[._])(?:get|is|has|find|fetch|read|load|lookup|delete|revoke)[A-Z_]\w*$/;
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
  return isCode ? undefined : value?.replace(NEXT_PARAMETER, "$1");
}

function bareValue({ text, end }: RuleMatch, isSetting: boolean): string | undefined {
  const word = matchAt(WORD, text, end);
  const value = (isSetting && (word?.length ?? 0) < 20 && matchAt(REST_OF_WORD, text, end)) || word;
  if (!value || QUOTED.test(value) || EXPRESSION.test(value) || MEMBER_PATH.test(value)) return undefined;
  return /^[A-Za-z_]{0,15}[,;]?$/.test(value) ? undefined : value.replace(NEXT_PARAMETER, "$1").replace(/[.,;]$/, "");
}

function pickAssigned(match: RuleMatch): string | undefined {
  const { name, start } = nameOf(match);
  const kind = secretKindOf(name);
  if (!kind) return undefined;
  const { quote, spaced, call, element } = match.groups;
  const before = lineBefore({ text: match.text, start }, 60);
  if (spaced && !(quote && name !== "pass") && !isDirective(name, before)) return undefined;
  if (call && (kind === "key" || QUESTION.test(name))) return undefined;
  // A field of an ARN or of /etc/passwd.
  if (!quote && /\w:$/.test(before) && match.text[match.end - 1] === ":") return undefined;
  const isSetting = Boolean(spaced ?? element) || name.startsWith("-") || SETTING_START.test(before);
  const value = quote ? quotedValue(match, quote) : bareValue(match, isSetting);
  if (!value || !isSecretValue(value, kind)) return undefined;
  if (/[?&;]$/.test(before) && SHARED_LINK.test(lineBefore(match, 300))) return undefined;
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
  pattern: new RegExp(r`(?=(?<tail>[\w.-]{3,48}))\k<tail>(?:${LINKS.join("|")})${OPENING}${WORTH_A_LOOK}`, "i"),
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
