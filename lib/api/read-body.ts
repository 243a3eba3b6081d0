import type { IncomingMessage } from "node:http";
import type { Upload } from "../services/imports/take-upload";
import { invalidRequest, type Refusal, type Result, tooLarge } from "../stock/results";

/** Straight from Node's request: a web stream would cost more than the rest of an order does. */
export function readBody(incoming: IncomingMessage, maxBytes: number): Promise<Result<{ bytes: Buffer }>> {
  return new Promise((resolve) => {
    if (Number(incoming.headers["content-length"]) > maxBytes) return resolve(tooLarge(maxBytes));
    if (incoming.destroyed) return resolve(cutShort());
    const chunks: Buffer[] = [];
    let size = 0;
    incoming.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= maxBytes) chunks.push(chunk);
      else resolve(tooLarge(maxBytes));
    });
    incoming.on("end", () => {
      resolve({ ok: true, bytes: chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks) });
    });
    incoming.on("error", () => resolve(cutShort()));
  });
}

/** A file can take minutes to arrive and to apply, and its key may be revoked meanwhile. */
export function uploadOf(incoming: IncomingMessage, isRevoked: () => boolean): Upload {
  const { socket, headers } = incoming;
  return {
    // A refusal must still reach a sender whose file was not read to its end.
    bytes: incoming.iterator({ destroyOnReturn: false }),
    declaredBytes: Number(headers["content-length"] ?? 0),
    isGone: () => socket.destroyed || isRevoked(),
  };
}

function cutShort(): Refusal {
  return invalidRequest([{ path: [], message: "The connection closed before the whole body arrived" }]);
}
