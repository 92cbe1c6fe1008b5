import { connect, type Socket, type TcpNetConnectOpts } from "node:net";

const BUFFER_BYTES = 2 ** 18;

/**
 * A socket that reads again and again into one buffer. A fresh buffer for each read, which is Node's way, is half the
 * cost of a large download. `isKept` says whether whoever took the last chunk still needs its bytes.
 */
export function connectFast(options: TcpNetConnectOpts, isKept: () => boolean): Socket {
  let buffer = Buffer.allocUnsafeSlow(BUFFER_BYTES);
  const socket: Socket = connect({
    ...options,
    onread: {
      buffer: () => buffer,
      callback(length) {
        const chunk = buffer.subarray(0, length);
        if (!socket.readableFlowing || socket.readableLength > 0) return socket.push(Buffer.from(chunk));
        socket.emit("data", chunk);
        if (isKept()) buffer = Buffer.allocUnsafeSlow(BUFFER_BYTES);
        return true;
      },
    },
  });
  return socket;
}
