import { createHash } from "node:crypto";

/** Whether these bytes are the content of the blob with this id, in either object format. */
export function isBlob(content: Uint8Array, id: string): boolean {
  const hash = createHash(id.length === 40 ? "sha1" : "sha256");
  return hash.update(`blob ${content.length}\0`).update(content).digest("hex") === id;
}
