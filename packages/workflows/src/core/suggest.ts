import distance from "damerau-levenshtein";

/** One slip in three letters passes, and two in six. */
const SIMILAR_ENOUGH = 0.65;

/** The names that `typed` is a slip for: the nearest one, or all that are equally near. */
export function nearestNames(typed: string, names: readonly string[]): string[] {
  const scores = names.map((name) => distance(typed.toLowerCase(), name.toLowerCase()).similarity);
  const best = Math.max(SIMILAR_ENOUGH, ...scores);
  return names.filter((_, index) => scores[index] === best);
}

/** A hint for a name that does not exist, after a guess at what was meant if there is one. */
export function withSuggestion(typed: string, names: readonly string[], hint: string): string {
  const nearest = nearestNames(typed, names);
  return nearest.length > 0 ? `Did you mean ${nearest.join(" or ")}? ${hint}` : hint;
}
