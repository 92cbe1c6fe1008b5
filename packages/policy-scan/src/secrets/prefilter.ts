interface Entry<T> {
  /** In lower case. */
  needle: Uint8Array;
  /** How much of the needle has gone by when its three telling bytes have. */
  seen: number;
  value: T;
}

const CASE_BIT = 0x20;
const COMMON_FIRST = "etrnaoislcdpumfh";

/** Rolls a byte into a hash of the last three. Five bits of each are kept, which folds letter case for nothing. */
const roll = (hash: number, byte: number) => ((hash << 5) | (byte & 31)) & 0x7fff;

/**
 * Finds many short needles in one pass, ignoring letter case. Each is filed under the hash of its rarest three bytes,
 * so the pass costs one table look-up a byte, and there is no automaton to build first.
 */
export class Prefilter<T> {
  readonly #table = new Uint16Array(0x8000);
  readonly #buckets: Entry<T>[][] = [[]];

  /** `needle` has at least three characters, each of which stands for a byte. */
  add(needle: string, value: T): void {
    const seen = endOfRarestThree(needle.toLowerCase());
    let hash = 0;
    for (let i = seen - 3; i < seen; i++) hash = roll(hash, needle.charCodeAt(i));
    const folded = new Uint8Array(needle.length);
    for (let i = 0; i < needle.length; i++) folded[i] = needle.charCodeAt(i) | CASE_BIT;
    this.#table[hash] ||= this.#buckets.push([]) - 1;
    this.#buckets[this.#table[hash] as number]?.push({ needle: folded, seen, value });
  }

  /** Reports where needles start. It may also report a look-alike that differs in punctuation. */
  search(bytes: Uint8Array, onHit: (value: T, start: number) => void): void {
    const table = this.#table;
    for (let end = nextCandidate(table, bytes, 3); end !== -1; end = nextCandidate(table, bytes, end + 1)) {
      const hash = roll(roll(roll(0, bytes[end - 3] as number), bytes[end - 2] as number), bytes[end - 1] as number);
      for (const { needle, seen, value } of this.#buckets[table[hash] as number] as Entry<T>[]) {
        if (occursAt(bytes, end - seen, needle)) onHit(value, end - seen);
      }
    }
  }
}

/** The hot loop, kept alone so that it is compiled early. Returns the first offset from `end` on that ends a known hash. */
function nextCandidate(table: Uint16Array, bytes: Uint8Array, end: number): number {
  const { length } = bytes;
  if (end > length) return -1;
  let hash = roll(roll(0, bytes[end - 3] as number), bytes[end - 2] as number);
  for (let i = end - 1; i < length; i++) {
    hash = ((hash << 5) | ((bytes[i] as number) & 31)) & 0x7fff;
    if (table[hash] !== 0) return i + 1;
  }
  return -1;
}

function occursAt(bytes: Uint8Array, start: number, needle: Uint8Array): boolean {
  if (start < 0 || start + needle.length > bytes.length) return false;
  for (let i = 0; i < needle.length; i++) {
    if (((bytes[start + i] as number) | CASE_BIT) !== needle[i]) return false;
  }
  return true;
}

function endOfRarestThree(needle: string): number {
  const rarity = (at: number) => COMMON_FIRST.indexOf(needle.charAt(at)) & 31;
  let best = 3;
  for (let end = 3, most = 0; end <= needle.length; end++) {
    const score = rarity(end - 3) + rarity(end - 2) + rarity(end - 1);
    if (score <= most) continue;
    most = score;
    best = end;
  }
  return best;
}
