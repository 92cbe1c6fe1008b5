export interface Hit<T> {
  value: T;
  start: number;
}

interface Entry<T> {
  needle: string;
  /** Set in each byte before it is compared. */
  caseBit: number;
  /** Where in the needle the bytes start that it is filed under. */
  offset: number;
  value: T;
}

const CASE_BIT = 0x20;
const COMMON_FIRST = "etrnaoislcdpumfh";

/** A hash is the low six bits of three bytes, the third lowest. Without the third it is the key of a pair. */
const HASHES = 1 << 18;
const pairOf = (first: number, second: number) => ((first & 63) << 6) | (second & 63);
/** The bits of a pair that tell letter case, in every combination. */
const CASE_VARIANTS = [0, 0x20, 0x800, 0x820];

/**
 * Finds many short needles in one pass, with no automaton to build first. The pass looks up the three bytes at every
 * even offset in a table. So each needle is filed twice, at two neighbouring offsets where its bytes are rare.
 */
export class Prefilter<T> {
  readonly #table = new Uint8Array(HASHES);
  readonly #entries = new Map<number, Entry<T>[]>();

  /** `needle` has at least three characters, each of which stands for a byte. */
  add(needle: string, value: T, { ignoreCase = false } = {}): void {
    const caseBit = ignoreCase ? CASE_BIT : 0;
    const rarest = startOfRarestFour(needle);
    for (let offset = rarest; offset <= rarest + 1; offset++) {
      const entry = { needle, caseBit, offset, value };
      const third = needle.charCodeAt(offset + 2) & 63;
      for (const variant of ignoreCase ? CASE_VARIANTS : [0]) {
        const pair = pairOf(needle.charCodeAt(offset), needle.charCodeAt(offset + 1)) ^ variant;
        if (!this.#entries.get(pair)?.push(entry)) this.#entries.set(pair, [entry]);
        // Any byte may follow the last two of the shortest needles.
        if (offset + 2 === needle.length) this.#table.fill(1, pair << 6, (pair + 1) << 6);
        else this.#table[(pair << 6) | third] = this.#table[(pair << 6) | (third ^ caseBit)] = 1;
      }
    }
  }

  /** Where needles start. Where case is ignored, a look-alike that differs in punctuation may be among them. */
  search(bytes: Uint8Array): Hit<T>[] {
    const hits: Hit<T>[] = [];
    const table = this.#table;
    const { length } = bytes;
    const view = new DataView(bytes.buffer, bytes.byteOffset, length);
    for (let at = skip(table, view, 0, length); at + 2 <= length; at = skip(table, view, at + 2, length)) {
      const entries = this.#entries.get(pairOf(bytes[at] as number, bytes[at + 1] as number));
      if (!entries) continue;
      for (const entry of entries) {
        const start = at - entry.offset;
        if (occursAt(bytes, start, entry)) hits.push({ value: entry.value, start });
      }
    }
    return hits;
  }
}

/** The hot loop. Returns the first even offset from `from` on whose hash is in the table, or that is near the end. */
function skip(table: Uint8Array, view: DataView, from: number, length: number): number {
  let at = from;
  for (; at + 6 <= length; at += 4) {
    const a = view.getInt32(at);
    if (table[((a >>> 12) & 0x3f000) | ((a >>> 10) & 0xfc0) | ((a >>> 8) & 63)] !== 0) return at;
    const b = view.getInt32(at + 2);
    if (table[((b >>> 12) & 0x3f000) | ((b >>> 10) & 0xfc0) | ((b >>> 8) & 63)] !== 0) return at + 2;
  }
  return at;
}

function occursAt(bytes: Uint8Array, start: number, { needle, caseBit }: Entry<unknown>): boolean {
  if (start < 0 || start + needle.length > bytes.length) return false;
  for (let i = 0; i < needle.length; i++) {
    if (((bytes[start + i] as number) | caseBit) !== (needle.charCodeAt(i) | caseBit)) return false;
  }
  return true;
}

function startOfRarestFour(needle: string): number {
  if (needle.length <= 4) return 0;
  const rarity = (at: number) => COMMON_FIRST.indexOf(needle.charAt(at)) & 31;
  let best = 0;
  for (let start = 0, most = 0; start + 4 <= needle.length; start++) {
    const score = rarity(start + 1) + rarity(start + 2) + Math.min(rarity(start), rarity(start + 3));
    if (score <= most) continue;
    most = score;
    best = start;
  }
  return best;
}
