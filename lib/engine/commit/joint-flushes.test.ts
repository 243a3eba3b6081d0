import { expect, it } from "vitest";
import { JointFlushes } from "./joint-flushes";

it("counts the flushes of all databases, but holds none back for another database's alone", async () => {
  const inAll = { underWay: 0 };
  const [east, west] = [new JointFlushes({}, inAll), new JointFlushes({}, inAll)];
  const stuck = new Promise(() => {});
  east.track(stuck);
  expect([east.isBusy, west.isBusy]).toEqual([false, false]);
  east.track(stuck);
  expect([east.isBusy, west.isBusy]).toEqual([true, false]);
  const flushing = west.track(Promise.resolve());
  expect(west.isBusy).toBe(true);
  await flushing;
  expect(west.isBusy).toBe(false);
});
