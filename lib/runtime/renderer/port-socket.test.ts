import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { MessageChannel } from "node:worker_threads";
import { expect, it, onTestFinished } from "vitest";
import { portSocket } from "./port-socket";

function connected() {
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  return [portSocket(port1), portSocket(port2)];
}

it("carries bytes both ways, whole and in order", async () => {
  const [near, far] = connected();
  const parts = [1, 100, 70_000, 3, 1_000_000].map((size) => randomBytes(size));
  far.pipe(far);
  expect((await buffer(Readable.from(parts).pipe(near))).equals(Buffer.concat(parts))).toBe(true);
});

it("holds a writer back while nothing is read", async () => {
  const [near, far] = connected();
  let parts = 0;
  function* many() {
    for (; parts < 100; parts++) yield Buffer.alloc(100_000);
  }
  Readable.from(many(), { objectMode: false }).pipe(near);
  await sleep(100);
  expect(parts).toBeLessThan(10);
  expect((await buffer(far)).length).toBe(100 * 100_000);
});

it("closes when the other end does, after what had been sent", async () => {
  const [near, far] = connected();
  const closed = once(far, "close");
  near.write("last words");
  near.destroy();
  let heard = "";
  far.on("data", (part) => {
    heard += part;
  });
  await closed;
  expect(heard).toBe("last words");
});
