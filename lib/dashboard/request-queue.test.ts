import { once } from "node:events";
import { get } from "node:http";
import { connect } from "node:net";
import { expect, it, onTestFinished, vi } from "vitest";
import { listen } from "../runtime/http";
import { readSettings } from "../runtime/settings";
import { AT_ONCE, MAX_REQUESTS, RequestQueue } from "./request-queue";

/** A server that answers nothing until the test does. With the clock stopped, no turn runs out. */
async function open() {
  const http = await listen(readSettings({ PORT: "0", TRUST_PROXY: "1" }));
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  const [queue, arrived, admitted, turnedAway] = [new RequestQueue(250), [], [], []];
  http.serve(async (request, response) => {
    arrived.push(response);
    if (await queue.enter(request, response)) admitted.push(response);
    else turnedAway.push(response.writeHead(503).end());
  });
  onTestFinished(() => {
    vi.useRealTimers();
    for (const { req } of arrived) req.socket.destroy();
    return http.drain();
  });
  async function ask(address, count = 1) {
    const total = arrived.length + count;
    const options = { port: http.port, host: "127.0.0.1", agent: false, headers: { "x-forwarded-for": address } };
    for (let n = 0; n < count; n++) get(options).on("error", () => {});
    await expect.poll(() => arrived.length, { timeout: 10_000 }).toBe(total);
  }
  return { port: http.port, ask, arrived, admitted, turnedAway };
}

const addressOf = ({ req }) => req.headers["x-forwarded-for"];

it("works on a few at once, and lets a newcomer past an address that has many waiting", async () => {
  const { ask, admitted } = await open();
  await ask("192.0.2.1", 50);
  await ask("192.0.2.2");
  expect(admitted).toHaveLength(AT_ONCE);

  await once(admitted[0].end(), "close");
  await expect.poll(() => admitted.slice(AT_ONCE).map(addressOf)).toEqual(["192.0.2.2"]);
});

it("does not wait for slow answers", async () => {
  const { ask, admitted } = await open();
  await ask("192.0.2.1", 3 * AT_ONCE);
  await vi.advanceTimersByTimeAsync(250);
  expect(admitted).toHaveLength(2 * AT_ONCE);
  // Its place is already another's.
  await once(admitted[0].end(), "close");
  expect(admitted).toHaveLength(2 * AT_ONCE);
});

it("when full, turns away the address that has the most, and no other", async () => {
  const { ask, turnedAway } = await open();
  await ask("192.0.2.1", MAX_REQUESTS);
  expect(turnedAway).toEqual([]);
  await ask("192.0.2.1", 10);
  await ask("192.0.2.2", 5);
  expect(turnedAway.map(addressOf)).toEqual(Array(15).fill("192.0.2.1"));
});

it("cuts off an answer under way, if such answers fill it", async () => {
  const { ask, admitted } = await open();
  await ask("192.0.2.1", MAX_REQUESTS);
  await vi.runAllTimersAsync();
  await ask("192.0.2.2");
  expect(admitted.filter(({ destroyed }) => destroyed).map(addressOf)).toEqual(["192.0.2.1"]);
  expect(addressOf(admitted.at(-1))).toBe("192.0.2.2");
});

it("forgets the requests of a client that has gone, also those sent without waiting", async () => {
  const { port, ask, arrived, turnedAway } = await open();
  const socket = connect(port, "127.0.0.1");
  socket.write("GET / HTTP/1.1\r\nHost: test\r\n\r\n".repeat(100));
  await expect.poll(() => arrived.length).toBe(100);
  socket.destroy();
  await expect.poll(() => arrived.every(({ destroyed }) => destroyed)).toBe(true);

  turnedAway.length = 0;
  await ask("192.0.2.1", MAX_REQUESTS);
  expect(turnedAway).toEqual([]);
});
