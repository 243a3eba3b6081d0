import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Scheduler } from "./scheduler";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Twenty shards ask at once. `admitted` then fills with the numbers of those let in later. */
function crowd() {
  const turns = new Scheduler();
  const admitted = [];
  const shards = Array.from({ length: 20 }, (_, n) => ({ admit: () => admitted.push(n) }));
  for (const shard of shards) turns.ask(shard);
  return { turns, shards, admitted, first: admitted.splice(0) };
}

it("lets sixteen shards in, and the others in the order of their asking", () => {
  const { turns, shards, admitted, first } = crowd();
  expect(first).toHaveLength(16);
  turns.ask(shards[3]);
  expect(admitted).toEqual([]);
  for (const n of [3, 0, 1, 2, 4]) turns.end(shards[n]);
  expect(admitted).toEqual([16, 17, 18, 19, 3]);
});

it("takes the turn from shards that are stuck", () => {
  const { admitted } = crowd();
  vi.advanceTimersByTime(100);
  expect(admitted).toEqual([16, 17, 18, 19]);
});

it("keeps nothing back once the rush is over", () => {
  const { turns, shards, admitted } = crowd();
  turns.ask(shards[0]);
  for (const shard of shards.slice(2)) turns.end(shard);
  admitted.length = 0;
  for (const n of [1, 0, 1]) turns.ask(shards[n]);
  expect(admitted).toEqual([1, 0, 1]);
});

it("keeps nothing back while no other shard waits", () => {
  const turns = new Scheduler();
  const shard = { admit: vi.fn() };
  for (let n = 0; n < 20; n++) turns.ask(shard);
  expect(shard.admit).toHaveBeenCalledTimes(20);
});
