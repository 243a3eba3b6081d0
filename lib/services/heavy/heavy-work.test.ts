import { setImmediate } from "node:timers/promises";
import { afterEach, expect, it, vi } from "vitest";
import { MAX_HEAVY_JOBS } from "../../stock/limits";
import { HeavyWork } from "./heavy-work";
import { streamDownload } from "./stream-download";

const OK = { ok: true };
const inShop = (id, signal) => ({ shop: { id, shard: 0 }, signal });

afterEach(() => vi.useRealTimers());

async function settle() {
  for (let turn = 0; turn < 5; turn++) await setImmediate();
}

/** Jobs whose slices last until the test ends them. `running` names those that are in one. */
function rig() {
  const counters = { orders: 0 };
  const heavy = new HeavyWork(counters);
  const slices = new Map();
  const start = (name, caller, count, options) =>
    heavy.run(
      caller,
      async ({ pause }) => {
        for (let slice = 0; slice < count; slice++) {
          if (slice > 0) await pause();
          await new Promise((end) => slices.set(name, end));
        }
        return OK;
      },
      options,
    );
  async function running() {
    await settle();
    return [...slices.keys()];
  }
  function endSlice(name) {
    slices.get(name)();
    slices.delete(name);
    return running();
  }
  return { heavy, counters, start, running, endSlice };
}

it("gives a shop one slice at a time, its jobs in rotation, and starts its feed and a neighbour at once", async () => {
  const { start, running, endSlice } = rig();
  for (let n = 0; n < 15; n++) start(`export ${n}`, inShop(1), 2);
  expect(await running()).toEqual(["export 0"]);
  for (let n = 0; n < 15; n++) expect(await endSlice(`export ${n}`)).toEqual([`export ${(n + 1) % 15}`]);
  start("feed", inShop(1), 1, { lane: "feed" });
  start("neighbour", inShop(2), 1);
  expect(await running()).toEqual(["export 0", "feed", "neighbour"]);
});

it("serves shops in rotation once every place is taken", async () => {
  const { start, running, endSlice } = rig();
  for (const name of ["1a", "1b", "1c", "2a", "2b", "3a", "4a", "5a"]) start(name, inShop(name[0]), 9);
  expect(await running()).toEqual(["1a", "2a", "3a"]);
  expect(await endSlice("1a")).toEqual(["2a", "3a", "4a"]);
  expect(await endSlice("2a")).toEqual(["3a", "4a", "5a"]);
  expect(await endSlice("3a")).toEqual(["4a", "5a", "1b"]);
});

it("refuses a shop's job past the bound, and no other's, until one has ended", async () => {
  const { heavy, start, running, endSlice } = rig();
  for (let n = 0; n < MAX_HEAVY_JOBS; n++) start(n, inShop(1), 1);
  expect(await start("over", inShop(1), 1)).toEqual({ ok: false, code: "busy", limit: MAX_HEAVY_JOBS });
  expect(await start("neighbour", inShop(2), 0)).toEqual(OK);
  await running();
  await endSlice(0);
  start("again", inShop(1), 1);
  expect(heavy.size).toBe(MAX_HEAVY_JOBS);
});

it("stops a job whose caller has gone: at once if it waits, and otherwise after its slice", async () => {
  const { heavy, start, running, endSlice } = rig();
  const gone = new AbortController();
  const [first, second] = ["first", "second"].map((name) => start(name, inShop(1, gone.signal), 9));
  start("third", inShop(1), 1);
  await running();
  gone.abort();
  expect(await second).toMatchObject({ code: "unavailable" });
  expect(await endSlice("first")).toEqual(["third"]);
  expect(await first).toMatchObject({ code: "unavailable" });
  expect(heavy.size).toBe(1);
});

it("rests as long as a slice took if an order came during it", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "performance"] });
  const { counters, start, running, endSlice } = rig();
  start("export", inShop(1), 9);
  await running();
  vi.advanceTimersByTime(30);
  counters.orders += 1;
  expect(await endSlice("export")).toEqual([]);
  vi.advanceTimersByTime(29);
  expect(await running()).toEqual([]);
  vi.advanceTimersByTime(1);
  expect(await running()).toEqual(["export"]);
  expect(await endSlice("export")).toEqual(["export"]);
});

it("runs a shop's audits one after another, and a neighbour's beside them", async () => {
  const { start, running, endSlice } = rig();
  for (const name of ["1a", "1b", "2a"]) start(name, inShop(name[0]), 2, { room: "audit" });
  expect(await running()).toEqual(["1a", "2a"]);
  expect(await endSlice("1a")).toEqual(["2a", "1a"]);
  expect(await endSlice("1a")).toEqual(["2a", "1b"]);
});

it("runs heavy work within a job as part of it, and frees the turn of a job that fails", async () => {
  const { heavy } = rig();
  await expect(heavy.run(inShop(1), () => Promise.reject(new Error("Broken")))).rejects.toThrow("Broken");
  expect(await heavy.run(inShop(1), (paced) => heavy.run(paced, async () => OK, { room: "audit" }))).toEqual(OK);
  expect(heavy.size).toBe(0);
});

it.each(["is read to its end", "is cancelled", "loses its caller"])(
  "takes no turn for a download that is not being read, and ends its job when it %s",
  async (ending) => {
    const { heavy, start } = rig();
    const [gone, source] = [new AbortController(), { parts: 0, isClosed: false }];
    async function* bytes({ pause }) {
      try {
        while (source.parts < 10) yield await pause().then(() => Buffer.from(`${source.parts++}`));
      } finally {
        source.isClosed = true;
      }
    }
    const { body } = await streamDownload({ heavy }, inShop(1, gone.signal), (paced) => ({ bytes: bytes(paced) }));
    await settle();
    expect(await start("other", inShop(1), 0)).toEqual(OK);
    expect([source.parts, heavy.size]).toEqual([1, 1]);
    if (ending === "is cancelled") await body.cancel();
    else if (ending === "loses its caller") gone.abort();
    else expect(await new Response(body).text()).toBe("0123456789");
    await settle();
    expect([source.isClosed, heavy.size]).toEqual([true, 0]);
  },
);
