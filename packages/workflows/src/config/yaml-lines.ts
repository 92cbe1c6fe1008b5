/** The line that a value starts on, and the same for each key or item in it. */
export type Lines = [line: number, below?: Record<string, Lines>];

/** A YAML file as plain data. */
export interface ParsedYaml {
  value: unknown;
  lines: Lines;
}

/** Gives `path:line` for a key, or for the nearest one above it. */
export function whereIn(path: string, lines: Lines) {
  return (...keys: (string | number)[]): string => {
    const step = ([line, below = {}]: Lines, key: string | number): Lines =>
      (Object.hasOwn(below, key) && below[key]) || [line];
    return `${path}:${keys.reduce(step, lines)[0]}`;
  };
}
