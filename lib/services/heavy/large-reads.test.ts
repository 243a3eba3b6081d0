import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, it } from "vitest";
import { LARGE_BYTES } from "../../stock/limits";
import { HeavyWork } from "./heavy-work";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

/** Reads that last until the test answers them. */
function rig() {
  const { reads } = new HeavyWork({ orders: 0 });
  const running = [];
  return {
    running,
    ask(shopId = 1) {
      void reads.run("pages", { shop: { id: shopId, shard: 0 } }, () => new Promise((end) => running.push(end)));
    },
    async answer(bytes: number) {
      const result = { ok: true, text: "x".repeat(bytes) };
      running.shift()(result);
      await settle();
      return new WeakRef(result);
    },
  };
}

async function settle() {
  for (let turn = 0; turn < 5; turn++) await setImmediate();
}

it("runs four small reads at once, and one at a time after a large answer, whatever another shop does", async () => {
  const { running, ask, answer } = rig();
  for (let count = 0; count < 10; count++) ask();
  await settle();
  const seen = [running.length];
  for (const bytes of [1, 2 * LARGE_BYTES, 1, 1, 1, 1]) {
    await answer(bytes);
    seen.push(running.length);
  }
  ask(2);
  await settle();
  expect([...seen, running.length]).toEqual([1, 4, 3, 2, 1, 1, 1, 2]);
});

it("keeps no answer that it has given, while other reads wait", async () => {
  const { running, ask, answer } = rig();
  for (let count = 0; count < 20; count++) ask();
  await settle();
  const given = [];
  for (let count = 0; count < 10; count++) given.push(await answer(2 * LARGE_BYTES));
  await settle();
  collectGarbage();
  expect([given.filter((each) => each.deref()).length, running.length]).toEqual([0, 1]);
});
