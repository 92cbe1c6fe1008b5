import { PolicyScanError } from "../error.ts";
import type { Rule } from "../rules/rule.ts";
import { base64Texts, utf16Texts } from "./encodings.ts";
import { Prefilter } from "./prefilter.ts";

/** A secret and where it is, in bytes. It stays inside this package. */
export interface Match {
  rule: Rule;
  secret: string;
  start: number;
  end: number;
}

interface CompiledRule {
  rule: Rule;
  regex: RegExp | undefined;
  /** Where the rule's last match ended, in the search numbered `search`. No text is matched twice by one rule. */
  resumeAt: number;
  search: number;
}

/** Base64 in base64, as in a Kubernetes secret that holds a Docker login, in a UTF-16 file. */
const MAX_WRAPPINGS = 3;

/** Applies rules to bytes that are all in memory. */
export class Matcher {
  readonly #prefilter = new Prefilter<CompiledRule>();
  readonly #unprefixed: CompiledRule[] = [];
  #searches = 0;

  constructor(rules: readonly Rule[]) {
    for (const rule of rules) {
      const compiled = { rule, regex: undefined, resumeAt: 0, search: 0 };
      if (!rule.prefixes?.length) this.#unprefixed.push(compiled);
      for (const prefix of rule.prefixes ?? []) {
        if (prefix.length < 3) throw shortPrefix(rule, prefix);
        this.#prefilter.add(prefix, compiled);
      }
    }
  }

  /** Every match, in order of position. Matches may overlap. */
  find(bytes: Buffer, wrappings = 0): Match[] {
    const matches = this.#findPlain(bytes);
    if (wrappings < MAX_WRAPPINGS) {
      for (const { content, locate } of base64Texts(bytes).concat(utf16Texts(bytes))) {
        for (const match of this.find(content, wrappings + 1)) {
          matches.push({ ...match, ...locate(match.start, match.end) });
        }
      }
    }
    return matches.sort((a, b) => a.start - b.start);
  }

  #findPlain(bytes: Buffer): Match[] {
    const matches: Match[] = [];
    const search = ++this.#searches;
    let text: string | undefined;

    this.#prefilter.search(bytes, (compiled, start) => {
      if (compiled.search === search && start < compiled.resumeAt) return;
      text ??= bytes.toString("latin1");
      compiled.regex ??= withFlag(compiled.rule.pattern, "y");
      compiled.regex.lastIndex = start;
      const found = compiled.regex.exec(text);
      if (!found) return;
      const match = confirm(compiled.rule, found);
      if (match) matches.push(match);
      compiled.search = search;
      compiled.resumeAt = Math.max(start + found[0].length, match?.end ?? 0);
    });

    for (const compiled of this.#unprefixed) {
      text ??= bytes.toString("latin1");
      compiled.regex ??= withFlag(compiled.rule.pattern, "g");
      for (const found of text.matchAll(compiled.regex)) {
        const match = confirm(compiled.rule, found);
        if (match) matches.push(match);
      }
    }
    return matches;
  }
}

function confirm(rule: Rule, found: RegExpExecArray): Match | undefined {
  const { input: text, index, groups = {} } = found;
  const secret = rule.pick
    ? rule.pick({ text, start: index, end: index + found[0].length, groups })
    : (groups.secret ?? found[0]);
  if (!secret) return undefined;
  // A secret may begin before the match, where its telling mark is in the middle.
  const start = text.indexOf(secret, index - secret.length + 1);
  if (start === -1) return { rule, secret, start: index, end: index + found[0].length };
  return { rule, secret, start, end: start + secret.length };
}

function withFlag({ source, flags }: RegExp, flag: "g" | "y"): RegExp {
  return new RegExp(source, flags.replace(/[gy]/g, "") + flag);
}

function shortPrefix(rule: Rule, prefix: string): PolicyScanError {
  return new PolicyScanError("bad-rule", `Rule ${rule.id} has the prefix "${prefix}", which is too short.`, {
    hint: "Give prefixes of at least three characters, or none.",
  });
}

/** Keeps one match for each secret where several rules saw it. `matches` is in order of position. */
export function withoutOverlaps(matches: readonly Match[]): Match[] {
  const kept: Match[] = [];
  for (const match of matches) {
    const last = kept.at(-1);
    const overlaps = last !== undefined && match.start < last.end;
    if (overlaps && last.rule.generic && !match.rule.generic) kept[kept.length - 1] = match;
    else if (!overlaps || wrappedTogether(last, match)) kept.push(match);
  }
  return kept;
}

/** All the secrets in one stretch of base64 have that stretch as their place. */
function wrappedTogether(a: Match, b: Match): boolean {
  const isWrapped = ({ start, end, secret }: Match) => end - start > secret.length;
  return a.start === b.start && isWrapped(a) && isWrapped(b) && !a.secret.includes(b.secret);
}
