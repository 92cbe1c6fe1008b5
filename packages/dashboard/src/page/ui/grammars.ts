import bash from "refractor/bash";
import c from "refractor/c";
import { refractor } from "refractor/core";
import cpp from "refractor/cpp";
import csharp from "refractor/csharp";
import css from "refractor/css";
import diff from "refractor/diff";
import docker from "refractor/docker";
import go from "refractor/go";
import graphql from "refractor/graphql";
import ini from "refractor/ini";
import java from "refractor/java";
import javascript from "refractor/javascript";
import json from "refractor/json";
import jsx from "refractor/jsx";
import kotlin from "refractor/kotlin";
import lua from "refractor/lua";
import makefile from "refractor/makefile";
import markdown from "refractor/markdown";
import markup from "refractor/markup";
import php from "refractor/php";
import python from "refractor/python";
import ruby from "refractor/ruby";
import rust from "refractor/rust";
import scss from "refractor/scss";
import sql from "refractor/sql";
import swift from "refractor/swift";
import toml from "refractor/toml";
import tsx from "refractor/tsx";
import typescript from "refractor/typescript";
import yaml from "refractor/yaml";

// biome-ignore format: a plain list.
const GRAMMARS = [
  bash, c, cpp, csharp, css, diff, docker, go, graphql, ini, java, javascript, json, jsx, kotlin, lua, makefile,
  markdown, markup, php, python, ruby, rust, scss, sql, swift, toml, tsx, typescript, yaml,
];

/** Extensions that a grammar does not list for itself. */
const EXTENSIONS: Record<string, string[]> = {
  bash: ["zsh"],
  c: ["h"],
  cpp: ["cc", "cxx", "hpp"],
  javascript: ["cjs", "mjs"],
  json: ["jsonc"],
  markup: ["svelte", "vue"],
  rust: ["rs"],
  typescript: ["cts", "mts"],
};

/** The grammar for a language's name, or for a file by its extension or its whole name. It is set up on first use. */
export function grammarFor(name: string): string | undefined {
  const last = name.toLowerCase().split(/[./]/).at(-1) ?? "";
  const grammar = GRAMMARS.find(({ displayName, aliases }) =>
    [displayName, ...aliases, ...(EXTENSIONS[displayName] ?? [])].includes(last),
  );
  if (grammar) refractor.register(grammar);
  return grammar?.displayName;
}

export const highlight = (text: string, grammar: string) => refractor.highlight(text, grammar).children;
