import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { invalidSetting, oneOf } from "./invalid.ts";
import type { SchemaError, Validator, YamlFile } from "./yaml-file.ts";

const KINDS: Record<string, string> = {
  object: "a mapping of keys to values",
  array: "a list, such as [a, b]",
  string: "text",
  integer: "a whole number",
  number: "a number",
  boolean: "true or false",
};

export function parseYaml(path: string, text: string, validate: Validator): YamlFile<unknown> {
  const lineCounter = new LineCounter();
  // Scalars stay text until the schema asks for more, so `gate: true` is a command and `1.10` keeps its zero.
  const document = parseDocument(text.replace(/\r\n?/g, "\n"), {
    schema: "failsafe",
    customTags: ["null"],
    merge: true,
    prettyErrors: false,
    lineCounter,
  });
  const at = (offset: number) => `${path}:${lineCounter.linePos(offset).line}`;
  const [syntax] = document.errors;
  if (syntax) throw invalidSetting(at(syntax.pos[0]), `this is not valid YAML (${syntax.message})`);

  const where = (...keys: (string | number)[]) => at(offsetOf(document, keys));
  const value = toValue(document, where());
  const error = validate(value) ? undefined : validate.errors?.[0];
  if (!error) return { value, where };
  const keys = error.instancePath.split("/").slice(1);
  const key = error.propertyName ?? error.params.additionalProperty;
  if (key !== undefined) keys.push(String(key));
  throw invalidSetting(where(...keys), `${keys.join(".") || "the file"} ${describe(error)}`);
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

function offsetOf(document: Document, keys: readonly (string | number)[]): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const key of keys) {
    const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const start = pair?.key ?? node;
    if (isNode(start)) offset = start.range?.[0] ?? offset;
  }
  return offset;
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
