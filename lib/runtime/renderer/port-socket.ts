import { Duplex } from "node:stream";
import type { MessagePort } from "node:worker_threads";

/** Bytes, their end, or word that the reader has room for more. */
type Message = Uint8Array | "end" | "more";

/** One end of a connection between two threads. Unlike a real socket, it needs no port or file that others could open. */
export function portSocket(port: MessagePort): Duplex {
  let onRoom: (() => void) | undefined;
  let owesRoom = false;
  const send = (message: Message): void => port.postMessage(message);
  const socket = new Duplex({
    writev(chunks, done): void {
      onRoom = done;
      // A copy, or the whole pool that a small buffer is cut from would be sent.
      send(new Uint8Array(Buffer.concat(chunks.map(({ chunk }) => chunk))));
    },
    read(): void {
      if (owesRoom) send("more");
      owesRoom = false;
    },
    final(done): void {
      send("end");
      done();
    },
    destroy(error, done): void {
      port.close();
      done(error);
    },
  });
  port.on("message", (message: Message) => {
    if (message === "more") return onRoom?.();
    owesRoom = message !== "end";
    socket.push(message === "end" ? null : message);
  });
  // What has arrived is still to be read.
  port.on("close", () => (socket.readableEnded ? socket.destroy() : socket.once("end", socket.destroy).push(null)));
  return socket;
}
