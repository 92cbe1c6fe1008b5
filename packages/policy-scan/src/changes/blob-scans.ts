import { type Detection, Detector } from "../secrets/detector.ts";
import { detectInChunks, matcherFor, type RuleOptions } from "../secrets/scan.ts";
import type { BlobSource } from "./commits.ts";
import { RecentBlobs } from "./recent-blobs.ts";

export interface BlobScan {
  size: number;
  detections: readonly Detection[];
}

/** Scans each blob once, as soon as it arrives, and keeps only the result. */
export class BlobScans {
  readonly #source: BlobSource;
  readonly #options: RuleOptions;
  readonly #scans = new Map<string, Promise<BlobScan>>();
  readonly #recent = new RecentBlobs();
  #lastStream: Promise<unknown> = Promise.resolve();

  constructor(source: BlobSource, options: RuleOptions) {
    this.#source = source;
    this.#options = options;
  }

  /** `replaces` names the file's earlier version, which can make the scan quicker but never changes its result. */
  of(id: string, replaces?: string): Promise<BlobScan> {
    let scan = this.#scans.get(id);
    if (!scan) {
      scan = this.#source.readBlob(id).then(({ size, content }) => {
        if (content instanceof Uint8Array) return { size, detections: this.#detect(id, content, replaces) };
        const streamed = this.#lastStream.then(() => detectInChunks(content, this.#options));
        this.#lastStream = streamed;
        return streamed.then((detections) => ({ size, detections }));
      });
      this.#scans.set(id, scan);
    }
    return scan;
  }

  #detect(id: string, content: Uint8Array, replaces: string | undefined): Detection[] {
    const matcher = matcherFor(this.#options);
    const changed = this.#recent.changedPart(content, replaces);
    const detections = new Detector(matcher).end(changed);
    if (detections.length === 0) this.#recent.remember(id, content);
    return detections.length === 0 || changed === content ? detections : new Detector(matcher).end(content);
  }
}
