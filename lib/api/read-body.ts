import type { IncomingMessage } from "node:http";
import type { z } from "zod";
import type { ShopRef } from "../engine/types";
import type { Context } from "../services/context";
import type { Job } from "../services/heavy/job";
import type { Upload } from "../services/imports/take-upload";
import { LARGE_BYTES, MAX_JSON_BYTES } from "../stock/limits";
import { invalidRequest, type Refusal, type Result, tooLarge, UNAVAILABLE } from "../stock/results";
import { parseJson } from "./parse";

/** Checkouts, whose key has no shop, take their turns as if they were one. */
const PLATFORM: ShopRef = { id: 0, shard: 0 };

/** A shop's large bodies are parsed in turn, and only so many are held meanwhile. */
export async function readJson<Value>(
  { heavy }: Context,
  shop: ShopRef | undefined,
  incoming: IncomingMessage,
  schema: z.ZodType<Value>,
): Promise<Result<{ value: Value }>> {
  if (Number(incoming.headers["content-length"]) > MAX_JSON_BYTES) return tooLarge(MAX_JSON_BYTES);
  const chunks: Buffer[] = [];
  const parse = (): Result<{ value: Value }> =>
    parseJson(schema, chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks));
  const start = await receive(incoming, chunks, LARGE_BYTES);
  if (start !== "larger") return start === "whole" ? parse() : cutShort();

  async function finish(_paced: unknown, job: Job): Promise<Result<{ value: Value }>> {
    const rest = await receive(incoming, chunks, MAX_JSON_BYTES);
    if (rest === "whole") return job.inTurn(async () => parse());
    return rest === "larger" ? tooLarge(MAX_JSON_BYTES) : cutShort();
  }
  const parsed = await heavy.admit({ shop: shop ?? PLATFORM }, finish, { lane: "bodies" });
  // What a refused sender still sends is thrown away.
  incoming.resume();
  // As when a shard's queue is full.
  return !parsed.ok && parsed.code === "busy" ? UNAVAILABLE : parsed;
}

/** Straight from Node's request: a web stream would cost more than the rest of an order does. */
function receive(incoming: IncomingMessage, chunks: Buffer[], maxBytes: number): Promise<"whole" | "larger" | "cut"> {
  return new Promise((resolve) => {
    if (incoming.readableEnded) return resolve("whole");
    if (incoming.destroyed) return resolve("cut");
    let size = chunks.reduce((sum, { length }) => sum + length, 0);
    incoming.on("data", function keep(chunk: Buffer): void {
      chunks.push(chunk);
      size += chunk.length;
      if (size <= maxBytes) return;
      incoming.off("data", keep).pause();
      resolve("larger");
    });
    incoming.on("end", () => resolve("whole"));
    incoming.on("error", () => resolve("cut"));
    incoming.resume();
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
