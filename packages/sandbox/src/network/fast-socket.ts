import type { NetConnectOpts, Socket } from "node:net";

/**
 * A socket that reads again and again into one buffer, which grows while reads fill it. A fresh buffer for each read,
 * which is Node's way, is half the cost of a large download. `isKept` says whether whoever took the chunks so far still
 * needs any.
 * Uses nothing from outside itself, because the relay is made from its text.
 */
export function connectFast(
  connect: (options: NetConnectOpts) => Socket,
  options: NetConnectOpts,
  isKept: () => boolean,
): Socket {
  const [SMALLEST, LARGEST] = [2 ** 16, 2 ** 21];
  let buffer = Buffer.allocUnsafeSlow(SMALLEST);
  // A reader that lags keeps one buffer while the next is filled, so two take turns.
  let lent: Buffer<ArrayBuffer> | undefined;
  const socket: Socket = connect({
    ...options,
    onread: {
      buffer: () => buffer,
      callback(length) {
        const chunk = buffer.subarray(0, length);
        if (!socket.readableFlowing || socket.readableLength > 0) return socket.push(Buffer.from(chunk));
        const spare = isKept() ? undefined : lent;
        socket.emit("data", chunk);
        const size = length === buffer.length ? Math.min(length * 2, LARGEST) : buffer.length;
        let next: Buffer<ArrayBuffer> | undefined = buffer;
        if (isKept()) [lent, next] = [buffer, spare];
        buffer = next?.length === size ? next : Buffer.allocUnsafeSlow(size);
        return true;
      },
    },
  });
  return socket;
}

/**
 * The HTTP parser copies a body into fresh buffers. glibc gives their memory back to the kernel after each collection,
 * and faulting it in again is a third of the cost of a download. Once it has seen a block this large freed, it keeps
 * up to twice as much (see M_TRIM_THRESHOLD in mallopt(3)). The block is never touched, so it takes no memory.
 */
export function keepFreedMemory(): void {
  Buffer.allocUnsafeSlow(31 * 2 ** 20);
}
