import { type Detection, Detector } from "../secrets/detector.ts";
import { detectInChunks, matcherFor, type RuleOptions } from "../secrets/scan.ts";
import type { BlobSource } from "./commits.ts";

export interface BlobScan {
  size: number;
  detections: readonly Detection[];
}

/** Scans each blob once, as soon as it arrives, and keeps only the result. */
export class BlobScans {
  readonly #source: BlobSource;
  readonly #options: RuleOptions;
  readonly #scans = new Map<string, Promise<BlobScan>>();
  #lastStream: Promise<unknown> = Promise.resolve();

  constructor(source: BlobSource, options: RuleOptions) {
    this.#source = source;
    this.#options = options;
  }

  of(id: string): Promise<BlobScan> {
    let scan = this.#scans.get(id);
    if (!scan) {
      scan = this.#scan(id);
      this.#scans.set(id, scan);
    }
    return scan;
  }

  async #scan(id: string): Promise<BlobScan> {
    const { size, content } = await this.#source.readBlob(id);
    if (content instanceof Uint8Array)
      return { size, detections: new Detector(matcherFor(this.#options)).end(content) };
    const detections = this.#lastStream.then(() => detectInChunks(content, this.#options));
    this.#lastStream = detections;
    return { size, detections: await detections };
  }
}
