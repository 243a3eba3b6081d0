import { setImmediate } from "node:timers/promises";
import { expect, it } from "vitest";
import { readStockFile } from "../../files/read-stock-file";
import { MAX_UPLOADS } from "../../stock/imports";
import { MEGABYTE } from "../../stock/limits";
import { takeUpload } from "./take-upload";

const PART = Buffer.alloc(MEGABYTE);

/** Sends a file of 5 MB for each shop. None has been read to its end until `release`. */
async function sendAtOnce(shopIds: number[]) {
  let release = () => {};
  const gate = new Promise<void>((resolve) => {
    release = resolve;
  });
  const senders = shopIds.map((shopId) => {
    const sender = { sentMb: 0, isRead: false, isGone: false, answer: undefined };
    async function* bytes() {
      while (sender.sentMb < 5) {
        sender.sentMb += 1;
        yield PART;
      }
    }
    sender.answer = takeUpload(shopId, { bytes: bytes(), isGone: () => sender.isGone }, async () => {
      sender.isRead = true;
      await gate;
      return { ok: true };
    });
    return sender;
  });
  await setImmediate();
  function finish() {
    release();
    return Promise.all(senders.map(async ({ answer }) => (await answer).code ?? "ok"));
  }
  return { senders, finish };
}

it("reads one file at a time, and leaves all but two large ones with their senders", async () => {
  const { senders, finish } = await sendAtOnce([1, 1, 2, 3, 4]);
  expect(senders.map(({ sentMb }) => sentMb)).toEqual([5, 2, 5, 2, 2]);
  expect(senders.filter(({ isRead }) => isRead)).toHaveLength(1);
  expect(await finish()).toEqual(Array(5).fill("ok"));
});

it("does not read a file whose sender has gone", async () => {
  const { senders, finish } = await sendAtOnce([1, 1, 2]);
  for (const sender of senders) sender.isGone = true;
  await finish();
  expect(senders.map(({ isRead }) => isRead)).toEqual([true, false, false]);
});

it("stops in the middle of a file that is no longer wanted", async () => {
  let batches = 0;
  const checkWanted = () => {
    if (++batches === 3) throw new Error("Gone");
  };
  const file = Buffer.from(`sku,qty\n${"A,1\n".repeat(50_000)}`);
  await expect(readStockFile(file, {}, { checkWanted })).rejects.toThrow("Gone");
  expect(batches).toBe(3);
});

it("refuses a shop's uploads past its limit, and no other shop's", async () => {
  const { finish } = await sendAtOnce([...Array(MAX_UPLOADS + 1).fill(1), 2]);
  expect((await finish()).slice(-3)).toEqual(["ok", "unavailable", "ok"]);
});
