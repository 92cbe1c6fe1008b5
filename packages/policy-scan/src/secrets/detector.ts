import { digest } from "../finding.ts";
import type { Rule } from "../rules/rule.ts";
import { type Matcher, withoutOverlaps } from "./matcher.ts";

/** A secret in some content, whatever file that content is in. */
export interface Detection {
  rule: Rule;
  line: number;
  /** Stands for the secret's value. */
  digest: string;
}

const STEP = 512 * 1024;
/** How far a rule can see from the start of a secret: behind it, and ahead to the end of the longest private key. */
const BEHIND = 2 * 1024;
const AHEAD = 16 * 1024;
const WINDOW = BEHIND + STEP + AHEAD;

const MAX_DETECTIONS = 10_000;

const tooMany: Rule = {
  id: "too-many-secrets",
  description: "credential beyond the first 10,000, where the scan of this file stopped",
  pattern: /$^/,
  fix: "Take the file out of the repository.",
};

/** Finds the secrets in content that arrives in pieces, holding only a window of it. Pieces may be reused by the caller. */
export class Detector {
  readonly #matcher: Matcher;
  readonly #detections: Detection[] = [];
  #pending: Buffer = Buffer.alloc(0);
  /** How much of `#pending` was reported on already, and is kept as context. */
  #done = 0;
  #line = 1;
  #lineFeed: Buffer | number | undefined;

  constructor(matcher: Matcher) {
    this.#matcher = matcher;
  }

  /** The secrets in content that is all in memory. */
  static detect(matcher: Matcher, content: Uint8Array): Detection[] {
    return new Detector(matcher).end(content);
  }

  write(piece: Uint8Array): void {
    this.#pending = Buffer.from(this.#advance(piece));
  }

  end(lastPiece?: Uint8Array): Detection[] {
    const rest = lastPiece ? this.#advance(lastPiece) : this.#pending;
    this.#scan(rest, rest.length, true);
    return this.#detections;
  }

  /** Scans every full window, and returns what is left. */
  #advance(piece: Uint8Array): Buffer {
    const view = Buffer.isBuffer(piece) ? piece : Buffer.from(piece.buffer, piece.byteOffset, piece.length);
    let rest = this.#pending.length === 0 ? view : Buffer.concat([this.#pending, view]);
    while (rest.length >= WINDOW) {
      this.#scan(rest.subarray(0, WINDOW), BEHIND + STEP, false);
      rest = rest.subarray(STEP);
      this.#done = BEHIND;
    }
    return rest;
  }

  /** Records the secrets that start between `#done` and `until`. */
  #scan(window: Buffer, until: number, isLast: boolean): void {
    if (this.#detections.length > MAX_DETECTIONS) return;
    this.#lineFeed ??= lineFeedOf(window);
    let counted = this.#done;
    for (const match of withoutOverlaps(this.#matcher.find(window))) {
      if (match.start >= until || (match.start < this.#done && match.end <= BEHIND + AHEAD)) continue;
      this.#countLines(window, counted, match.start);
      counted = Math.max(counted, match.start);
      const rule = this.#detections.length === MAX_DETECTIONS ? tooMany : match.rule;
      this.#detections.push({ rule, line: this.#line, digest: digest(match.secret.replace(/\s+/g, "")) });
      if (rule === tooMany) return;
    }
    if (!isLast) this.#countLines(window, counted, until);
  }

  #countLines(window: Buffer, from: number, to: number): void {
    const stretch = window.subarray(from, Math.max(from, to));
    const lineFeed = this.#lineFeed ?? 0x0a;
    for (let at = stretch.indexOf(lineFeed); at !== -1; at = stretch.indexOf(lineFeed, at + 1)) this.#line++;
  }
}

/** Whether the scan stopped early, so that nothing is known about the rest of the content. */
export function isCutShort(detection: Detection): boolean {
  return detection.rule === tooMany;
}

/** In UTF-16 the byte of a line feed is also half of many other characters. */
function lineFeedOf(start: Buffer): Buffer | number {
  if (start[0] === 0xff && start[1] === 0xfe) return Buffer.of(0x0a, 0);
  if (start[0] === 0xfe && start[1] === 0xff) return Buffer.of(0, 0x0a);
  return 0x0a;
}
