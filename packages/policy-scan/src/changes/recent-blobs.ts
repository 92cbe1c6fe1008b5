import { AHEAD, BEHIND } from "../secrets/matcher.ts";

/** A secret that an edit makes or unmasks lies this close to it, with all the context that it is judged by. */
const MARGIN = AHEAD + BEHIND;
/** Below this, comparing saves nothing. */
const MIN_BYTES = 3 * MARGIN;
const MAX_TOTAL_BYTES = 24 * 1024 * 1024;
const BLOCK = 4096;

/** The large clean blobs seen last. The next version of one need be scanned only around what changed. */
export class RecentBlobs {
  readonly #contents = new Map<string, Uint8Array>();
  #bytes = 0;

  remember(id: string, content: Uint8Array): void {
    if (content.length < MIN_BYTES) return;
    this.#contents.set(id, content);
    this.#bytes += content.length;
    for (const oldest of this.#contents.keys()) {
      if (this.#bytes <= MAX_TOTAL_BYTES) break;
      this.#forget(oldest);
    }
  }

  /** The part of `content` that could hold a secret, given the blob that it replaces. */
  changedPart(content: Uint8Array, replaces: string | undefined): Uint8Array {
    const former = replaces && this.#forget(replaces);
    if (!former) return content;
    const shorter = Math.min(former.length, content.length);
    const sameBlock = (from: number, to: number) =>
      Buffer.compare(former.subarray(from, from + BLOCK), content.subarray(to, to + BLOCK)) === 0;
    let head = 0;
    while (head + BLOCK <= shorter && sameBlock(head, head)) head += BLOCK;
    let tail = BLOCK;
    while (head + tail <= shorter && sameBlock(former.length - tail, content.length - tail)) tail += BLOCK;
    return content.subarray(Math.max(0, head - MARGIN), content.length - tail + BLOCK + MARGIN);
  }

  #forget(id: string): Uint8Array | undefined {
    const content = this.#contents.get(id);
    this.#contents.delete(id);
    this.#bytes -= content?.length ?? 0;
    return content;
  }
}
