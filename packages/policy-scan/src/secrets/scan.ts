import type { Finding } from "../finding.ts";
import { type Detection, Detector } from "./detector.ts";
import { toFindings } from "./findings.ts";
import { matcherFor, type RuleOptions } from "./matcher.ts";

export interface ScanOptions extends RuleOptions {
  /** The file's path, to put in findings and their fingerprints. */
  path?: string;
}

/** Content in pieces of any size. */
export type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** Finds the credentials in text or bytes. */
export function scanBuffer(content: Uint8Array | string, options: ScanOptions = {}): Finding[] {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  return toFindings(new Detector(matcherFor(options)).end(bytes), options.path ?? "", options);
}

/** Finds the credentials in content of any size, in constant memory. The result is that of `scanBuffer`. */
export async function scanStream(chunks: Chunks, options: ScanOptions = {}): Promise<Finding[]> {
  return toFindings(await detectInChunks(chunks, options), options.path ?? "", options);
}

export async function detectInChunks(chunks: Chunks, options: RuleOptions): Promise<Detection[]> {
  const detector = new Detector(matcherFor(options));
  for await (const chunk of chunks) detector.write(chunk);
  return detector.end();
}
