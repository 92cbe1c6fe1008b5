import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { invalidSetting, oneOf } from "./invalid.ts";
import type { SchemaError, Validator } from "./yaml-file.ts";
import { type Lines, type ParsedYaml, whereIn } from "./yaml-lines.ts";

const KINDS: Record<string, string> = {
  object: "a mapping of keys to values",
  array: "a list, such as [a, b]",
  string: "text",
  integer: "a whole number",
  number: "a number",
  boolean: "true or false",
};

export function parseYaml(path: string, text: string, validate: Validator): ParsedYaml {
  const lineCounter = new LineCounter();
  // Scalars stay text until the schema asks for more, so `gate: true` is a command and `1.10` keeps its zero.
  const document = parseDocument(text.replace(/\r\n?/g, "\n"), {
    schema: "failsafe",
    customTags: ["null"],
    merge: true,
    prettyErrors: false,
    lineCounter,
  });
  const lineAt = (offset: number) => lineCounter.linePos(offset).line;
  const [syntax] = document.errors;
  if (syntax) {
    const advice =
      syntax.code === "BLOCK_AS_IMPLICIT_KEY" ? "; put quotes around a whole value that has `: ` in it" : "";
    throw invalidSetting(`${path}:${lineAt(syntax.pos[0])}`, `this is not valid YAML (${syntax.message})${advice}`);
  }

  const lines = linesOf(document.contents, lineAt(document.contents?.range?.[0] ?? 0), lineAt);
  const where = whereIn(path, lines);
  while (true) {
    const value = toValue(document, where());
    const error = validate(value) ? undefined : validate.errors?.[0];
    if (!error) return { value, lines };
    const keys = error.instancePath.split("/").slice(1);
    if (lowerFixedWord(document.getIn(keys, true), error)) continue;
    const key = error.propertyName ?? error.params.additionalProperty;
    if (key !== undefined) keys.push(String(key));
    throw invalidSetting(where(...keys), `${keys.join(".") || "the file"} ${describe(error)}`);
  }
}

/** Letter case means nothing where the schema wants one of a few words, as in `True`. Says whether it changed any. */
function lowerFixedWord(node: unknown, { keyword, params }: SchemaError): boolean {
  if (!isScalar(node) || (keyword !== "enum" && params.type !== "boolean")) return false;
  const written = String(node.value);
  node.value = written.toLowerCase();
  return node.value !== written;
}

function toValue(document: Document, where: string): unknown {
  try {
    return document.toJS({ reviver: (_, value) => value ?? undefined }) ?? {};
  } catch (error) {
    throw invalidSetting(
      where,
      `this is not valid YAML (${(error as Error).message}); quote a value that starts with *`,
    );
  }
}

function linesOf(node: unknown, line: number, lineAt: (offset: number) => number): Lines {
  const below = (name: unknown, start: unknown, child: unknown) => {
    const offset = isNode(start) ? start.range?.[0] : undefined;
    return [String(name), linesOf(child, offset === undefined ? line : lineAt(offset), lineAt)];
  };
  if (isSeq(node)) return [line, Object.fromEntries(node.items.map((item, index) => below(index, item, item)))];
  if (!isMap(node)) return [line];
  return [line, Object.fromEntries(node.items.map(({ key, value }) => below(isScalar(key) && key.value, key, value)))];
}

function describe({ keyword, params, parentSchema, message }: SchemaError): string {
  switch (keyword) {
    case "additionalProperties":
      return `is not a known key; use ${oneOf(Object.keys(parentSchema?.properties ?? {}))}`;
    case "enum":
      return `must be ${oneOf(params.allowedValues as unknown[])}`;
    case "type":
      return `must be ${oneOf([params.type].flat().map((type) => KINDS[String(type)] ?? type))}`;
    case "required":
      return `needs the key ${params.missingProperty}`;
    default:
      return parentSchema?.patternErrorMessage ? `must be ${parentSchema.patternErrorMessage}` : String(message);
  }
}
