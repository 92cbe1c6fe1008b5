/** "1 commit", "2 commits". */
export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** Enough of a commit's id for a person. */
export function shortId(id: string): string {
  return id.slice(0, 10);
}
