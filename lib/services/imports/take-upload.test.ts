import { setImmediate } from "node:timers/promises";
import { expect, it } from "vitest";
import { readStockFile } from "../../files/read-stock-file";
import { MAX_HEAVY_JOBS, MEGABYTE } from "../../stock/limits";
import { HeavyWork } from "../heavy/heavy-work";
import { takeUpload } from "./take-upload";

const PART = Buffer.alloc(MEGABYTE);

/** Sends a file, of 5 MB by default, for each shop. None has been read to its end until `release`. */
async function sendAtOnce(shopIds: number[], sizesMb: number[] = []) {
  let release = () => {};
  const gate = new Promise<void>((resolve) => {
    release = resolve;
  });
  const context = { heavy: new HeavyWork({ orders: 0 }) };
  const senders = shopIds.map((shopId, index) => {
    const sender = { sentMb: 0, isRead: false, isGone: false, answer: undefined };
    async function* bytes() {
      while (sender.sentMb < (sizesMb[index] ?? 5)) {
        sender.sentMb += 1;
        yield PART;
      }
    }
    sender.answer = takeUpload(
      context,
      { shop: { id: shopId } },
      { bytes: bytes(), isGone: () => sender.isGone },
      async () => {
        sender.isRead = true;
        await gate;
        return { ok: true };
      },
    );
    return sender;
  });
  await setImmediate();
  function finish() {
    release();
    return Promise.all(senders.map(async ({ answer }) => (await answer).code ?? "ok"));
  }
  return { senders, finish };
}

it("reads one large file at a time, and leaves all but two with their senders", async () => {
  const { senders, finish } = await sendAtOnce([1, 1, 2, 3, 4]);
  expect(senders.map(({ sentMb }) => sentMb)).toEqual([5, 2, 5, 2, 2]);
  expect(senders.filter(({ isRead }) => isRead)).toHaveLength(1);
  expect(await finish()).toEqual(Array(5).fill("ok"));
});

it("reads a neighbour's small file while a large one is being read", async () => {
  const { senders, finish } = await sendAtOnce([1, 1, 2], [5, 5, 1]);
  expect(senders.map(({ isRead }) => isRead)).toEqual([true, false, true]);
  await finish();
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
  const { finish } = await sendAtOnce([...Array(MAX_HEAVY_JOBS + 1).fill(1), 2]);
  expect((await finish()).slice(-3)).toEqual(["ok", "busy", "ok"]);
});
