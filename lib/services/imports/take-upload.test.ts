import { randomBytes } from "node:crypto";
import { PassThrough } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { readStockFile } from "../../files/read/read-stock-file";
import { MAX_HEAVY_JOBS, MEGABYTE } from "../../stock/limits";
import { HeavyWork } from "../heavy/heavy-work";
import { Spool } from "./spool";
import { takeUpload } from "./take-upload";

const PART = Buffer.alloc(MEGABYTE);

const newContext = (spoolBytes?: number) => ({ heavy: new HeavyWork({ orders: 0 }), spool: new Spool(spoolBytes) });

/** Sends a file, of 5 MB by default, for each shop. None has been read to its end until `release`. */
async function sendInOrder(shopIds: number[], sizesMb: number[] = []) {
  let release = () => {};
  const gate = new Promise<void>((resolve) => {
    release = resolve;
  });
  const context = newContext();
  const senders = [];
  for (const [index, shopId] of shopIds.entries()) {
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
    senders.push(sender);
    await expect.poll(() => context.heavy.size, { interval: 5 }).toBe(index + 1);
  }
  function finish() {
    release();
    return Promise.all(senders.map(async ({ answer }) => (await answer).code ?? "ok"));
  }
  return { context, senders, finish };
}

it("reads one large file at a time, and keeps no sender waiting", async () => {
  const { senders, finish } = await sendInOrder([1, 1, 2, 3, 4]);
  expect(senders.map(({ sentMb }) => sentMb)).toEqual([5, 5, 5, 5, 5]);
  await expect.poll(() => senders.filter(({ isRead }) => isRead)).toHaveLength(1);
  expect(await finish()).toEqual(Array(5).fill("ok"));
});

it("reads a neighbour's small file while a large one is being read", async () => {
  const { senders, finish } = await sendInOrder([1, 1, 2], [5, 5, 1]);
  await expect.poll(() => senders.map(({ isRead }) => isRead)).toEqual([true, false, true]);
  await finish();
});

it("does not read a file whose sender has gone", async () => {
  const { senders, finish } = await sendInOrder([1, 1, 2]);
  await expect.poll(() => senders[0].isRead).toBe(true);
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
  const { context, finish } = await sendInOrder([...Array(MAX_HEAVY_JOBS).fill(1), 2]);
  expect(await open(context, 1).end("A,1")).toMatchObject({ code: "busy" });
  expect(await finish()).toEqual(Array(MAX_HEAVY_JOBS + 1).fill("ok"));
});

/** An upload whose bytes the test sends by and by. Its answer has the bytes that were read. */
function open(context, shopId: number) {
  const stream = new PassThrough({ highWaterMark: 0 });
  const answer = takeUpload(context, { shop: { id: shopId } }, { bytes: stream }, async (bytes) => ({
    ok: true,
    bytes,
  }));
  const sender = {
    code: undefined,
    async send(bytes) {
      await new Promise((resolve) => stream.write(bytes, resolve));
      await setImmediate();
    },
    end(bytes?) {
      stream.end(bytes);
      return answer;
    },
  };
  void answer.then(({ code }) => Object.assign(sender, { code }));
  onTestFinished(() => void stream.destroy());
  return sender;
}

function stopClock() {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
}

it.each([0, 1, 65_535, 65_536, 65_537, 3_000_001])("reads a file of %i bytes as it was sent", async (size) => {
  const [file, sender] = [randomBytes(size), open(newContext(), 1)];
  for (let at = 0; at < size; at += 50_001) await sender.send(file.subarray(at, at + 50_001));
  expect((await sender.end()).bytes.equals(file)).toBe(true);
});

it("makes room by dropping senders that trickle, however many, and lets a slow one through", async () => {
  stopClock();
  const context = newContext(40 * MEGABYTE);
  const slow = open(context, 0);
  const tricklers = [];
  for (let shopId = 1; shopId <= 50; shopId += 1) {
    vi.advanceTimersByTime(5_000);
    await slow.send(Buffer.alloc(30_000));
    for (const trickler of tricklers.filter(({ code }) => !code)) await trickler.send("a");
    tricklers.push(open(context, shopId));
    await setImmediate();
  }
  expect(tricklers.map(({ code }) => code)).toEqual([...Array(41).fill("unavailable"), ...Array(9).fill(undefined)]);
  expect((await slow.end()).bytes).toHaveLength(1_500_000);
});

it("drops a large file that has gone quiet when another needs its room", async () => {
  stopClock();
  const context = newContext(20 * MEGABYTE);
  const quiet = open(context, 1);
  await quiet.send(Buffer.alloc(9 * MEGABYTE));
  // Taken only once all that came before it is on disk.
  await quiet.send("a");
  vi.advanceTimersByTime(10_000);
  expect((await open(context, 2).end(Buffer.alloc(15 * MEGABYTE))).ok).toBe(true);
  expect(quiet.code).toBe("unavailable");
});

it("drops a flooding shop's own files, and not a neighbour's older one", async () => {
  stopClock();
  const context = newContext(40 * MEGABYTE);
  const neighbour = open(context, 1);
  vi.advanceTimersByTime(3_000);
  const flood = Array.from({ length: 100 }, () => open(context, 2));
  expect((await neighbour.end("A,1")).ok).toBe(true);
  expect(flood.filter(({ code }) => !code)).toHaveLength(9);
});
