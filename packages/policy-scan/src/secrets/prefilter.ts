interface Entry<T> {
  needle: string;
  /** Set in each byte before it is compared. */
  caseBit: number;
  /** How much of the needle has gone by when its three telling bytes have. */
  seen: number;
  value: T;
}

const CASE_BIT = 0x20;
const COMMON_FIRST = "etrnaoislcdpumfh";

/** A hash is the low six bits of each of the last three bytes. */
const HASHES = 1 << 18;
const roll = (hash: number, byte: number | undefined) => ((hash << 6) | ((byte as number) & 63)) & (HASHES - 1);
const hashBefore = (bytes: Uint8Array, end: number) =>
  roll(roll(roll(0, bytes[end - 3]), bytes[end - 2]), bytes[end - 1]);

/** A hash's bits that tell the letter case of its three bytes, in every combination. */
const CASE_VARIANTS = [0, 0x20, 0x800, 0x820, 0x20000, 0x20020, 0x20800, 0x20820];

/**
 * Finds many short needles in one pass. Each is filed under the hash of its rarest three bytes, so the pass costs one
 * table look-up a byte, and there is no automaton to build first.
 */
export class Prefilter<T> {
  readonly #table = new Uint8Array(HASHES);
  readonly #entries = new Map<number, Entry<T>[]>();

  /** `needle` has at least three characters, each of which stands for a byte. */
  add(needle: string, value: T, { ignoreCase = false } = {}): void {
    const seen = endOfRarestThree(needle);
    const entry = { needle, caseBit: ignoreCase ? CASE_BIT : 0, seen, value };
    let exact = 0;
    for (let i = seen - 3; i < seen; i++) exact = roll(exact, needle.charCodeAt(i));
    for (const variant of ignoreCase ? CASE_VARIANTS : [0]) {
      const hash = exact ^ variant;
      this.#table[hash] = 1;
      if (!this.#entries.get(hash)?.push(entry)) this.#entries.set(hash, [entry]);
    }
  }

  /** Reports where needles start. Where case is ignored, it may also report a look-alike that differs in punctuation. */
  search(bytes: Uint8Array, onHit: (value: T, start: number) => void): void {
    const table = this.#table;
    for (let end = nextCandidate(table, bytes, 3); end !== -1; end = nextCandidate(table, bytes, end + 1)) {
      for (const entry of this.#entries.get(hashBefore(bytes, end)) as Entry<T>[]) {
        if (occursAt(bytes, end - entry.seen, entry)) onHit(entry.value, end - entry.seen);
      }
    }
  }
}

/**
 * The hot loop. Returns the first offset, from `from` on, that ends a known hash. It takes four bytes a turn, and
 * spells out `roll` so that it is quick even before it has been compiled.
 */
function nextCandidate(table: Uint8Array, bytes: Uint8Array, from: number): number {
  const { length } = bytes;
  if (from > length) return -1;
  let at = from - 1;
  for (let hash = roll(roll(0, bytes[at - 2]), bytes[at - 1]); at + 4 <= length; at += 4) {
    const first = ((hash << 6) | ((bytes[at] as number) & 63)) & 0x3ffff;
    const second = ((first << 6) | ((bytes[at + 1] as number) & 63)) & 0x3ffff;
    const third = ((second << 6) | ((bytes[at + 2] as number) & 63)) & 0x3ffff;
    hash = ((third << 6) | ((bytes[at + 3] as number) & 63)) & 0x3ffff;
    if ((table[first] as number) | (table[second] as number) | (table[third] as number) | (table[hash] as number))
      break;
  }
  for (let end = at + 1; end <= length; end++) if (table[hashBefore(bytes, end)]) return end;
  return -1;
}

function occursAt(bytes: Uint8Array, start: number, { needle, caseBit }: Entry<unknown>): boolean {
  if (start < 0 || start + needle.length > bytes.length) return false;
  for (let i = 0; i < needle.length; i++) {
    if (((bytes[start + i] as number) | caseBit) !== (needle.charCodeAt(i) | caseBit)) return false;
  }
  return true;
}

function endOfRarestThree(needle: string): number {
  const rarity = (at: number) => COMMON_FIRST.indexOf(needle.charAt(at)) & 31;
  let best = 3;
  for (let end = 3, most = 0; end <= needle.length && needle.length > 3; end++) {
    const score = rarity(end - 3) + rarity(end - 2) + rarity(end - 1);
    if (score <= most) continue;
    most = score;
    best = end;
  }
  return best;
}
