import { closeSync, constants, openSync, readSync } from "node:fs";
import { type Git, listPaths } from "@coop/gitops";
import { type Finding, redact, scanBuffer, scanNames, scanStream } from "@coop/policy-scan";
import { CoopError, hasCode } from "../core/error.ts";

/** A link is not followed out of the project, and a pipe in a file's place cannot stall the scan. */
const READ_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
/** A removed file, a symlink, a submodule or a socket: git would commit no content of it. */
const NO_CONTENT = ["ENOENT", "ENOTDIR", "ELOOP", "EISDIR", "ENXIO", "EAGAIN"];
const BUFFER_BYTES = 16 * 1024 * 1024;
const CHUNK_BYTES = 256 * 1024;
const SECTOR_BYTES = 512;

export interface TreeScan {
  findings: Finding[];
  files: number;
}

/** Scans the tracked and untracked files of a checkout. Throws if any cannot be read. */
export async function scanWorkingTree(
  git: Git,
  { includeIgnored, onProgress }: { includeIgnored: boolean; onProgress(files: number): void },
): Promise<TreeScan> {
  const tracked = git.run(["ls-files", "-z", "--cached", "--deduplicate"]);
  // Git looks for these while the tracked files are scanned.
  const untracked = git.run(["ls-files", "-z", "--others", ...(includeIgnored ? [] : ["--exclude-standard"])]);
  untracked.catch(() => {});

  const buffer = Buffer.allocUnsafe(BUFFER_BYTES);
  const findings: Finding[] = [];
  const scanned: string[] = [];
  const unreadable: string[] = [];
  for (const listing of [tracked, untracked]) {
    const { stdout, stderr } = await listing;
    for (const [, folder = ""] of stderr.matchAll(/could not open directory '(.*)'/g)) unreadable.push(folder);
    for (const { path, onDisk } of filesIn(stdout, git.options.cwd)) {
      try {
        const found = scanFile(onDisk, path, buffer, () => onProgress(scanned.length));
        for (const finding of Array.isArray(found) ? found : await found) findings.push(finding);
        scanned.push(path);
        onProgress(scanned.length);
      } catch (error) {
        if (!(error instanceof Error && "syscall" in error)) throw error;
        if (!hasCode(error, ...NO_CONTENT)) unreadable.push(path);
      }
    }
  }
  if (unreadable.length === 0) return { findings: findings.concat(scanNames(scanned)), files: scanned.length };
  const list = listPaths(unreadable.map((path) => redact(path)));
  throw new CoopError("unreadable-file", `The scan is incomplete. These cannot be read:${list}`, {
    hint: "Give yourself permission to read them, then run `coop check-secrets` again.",
  });
}

/** A name that is not UTF-8 can be shown only roughly, and must be opened by its bytes. */
function filesIn(listing: Buffer, root: string): { path: string; onDisk: string | Buffer }[] {
  const paths = listing.toString().split("\0").slice(0, -1);
  const exact = paths.some((path) => path.includes("\ufffd")) ? listing.toString("latin1").split("\0") : undefined;
  return paths.map((path, index) => ({
    path,
    onDisk: exact
      ? Buffer.concat([Buffer.from(`${root}/`), Buffer.from(exact[index] ?? "", "latin1")])
      : `${root}/${path}`,
  }));
}

/** Nearly every file fits the buffer, and is scanned with no promise or allocation. */
function scanFile(onDisk: string | Buffer, path: string, buffer: Buffer, onChunk: () => void) {
  const fd = openSync(onDisk, READ_FLAGS);
  let streaming = false;
  try {
    const start = fill(fd, buffer);
    streaming = start.length === buffer.length;
    if (!streaming) return scanBuffer(start, { path });
    return scanStream(chunksAfter(start, fd, onChunk), { path }).finally(() => closeSync(fd));
  } finally {
    if (!streaming) closeSync(fd);
  }
}

function* chunksAfter(start: Buffer, fd: number, onChunk: () => void): Generator<Buffer> {
  const buffer = start.subarray(0, CHUNK_BYTES);
  for (let chunk = start; chunk.length > 0; chunk = fill(fd, buffer)) {
    yield chunk;
    onChunk();
  }
}

/** Reads until the buffer is full or the file ends. A read stops in the middle of a sector only at the end. */
function fill(fd: number, buffer: Buffer): Buffer {
  let length = 0;
  let read: number;
  do {
    read = readSync(fd, buffer, length, buffer.length - length, null);
    length += read;
  } while (read > 0 && read % SECTOR_BYTES === 0 && length < buffer.length);
  return buffer.subarray(0, length);
}
