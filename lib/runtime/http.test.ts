import { connect } from "node:net";
import { setImmediate } from "node:timers/promises";
import { expect, it, onTestFinished } from "vitest";
import { listen } from "./http";
import { readSettings } from "./settings";

async function open(env = {}) {
  const http = await listen(readSettings({ PORT: "0", ...env }));
  onTestFinished(http.drain);
  return { http, url: `http://127.0.0.1:${http.port}` };
}

it.each([
  ["0", "192.0.2.1", "127.0.0.1"],
  ["1", "192.0.2.1, 192.0.2.2", "192.0.2.2"],
  ["2", "192.0.2.1, 192.0.2.2, 192.0.2.3", "192.0.2.2"],
  ["1", "not an address", "127.0.0.1"],
])("with TRUST_PROXY=%s and X-Forwarded-For %s, takes the client for %s", async (hops, forwardedFor, client) => {
  const { http, url } = await open({ TRUST_PROXY: hops });
  http.serve(({ headers, rawHeaders }, response) => {
    const raw = rawHeaders.filter((_, at) => /^x-stockade-client-ip$/i.test(rawHeaders[at - 1]));
    response.end(JSON.stringify([headers["x-stockade-client-ip"], ...raw]));
  });
  const headers = { "X-Stockade-Client-Ip": "192.0.2.99", "x-forwarded-for": forwardedFor };
  expect(await (await fetch(url, { headers })).json()).toEqual([client, client]);
});

it("drains until a request in flight has its answer, which tells the client to close", async () => {
  const { http, url } = await open();
  const arrived = new Promise((resolve) => http.serve((_request, response) => resolve(response)));
  const fetching = fetch(url);
  const response = await arrived;
  const draining = http.drain();
  await setImmediate();
  response.end("late");
  const [answer] = await Promise.all([fetching, draining]);
  expect([await answer.text(), answer.headers.get("connection")]).toEqual(["late", "close"]);
});

it.each([
  ["a connection each", 40, 1],
  ["one connection", 2, 20],
])(
  "closes the connections of a key that asks on %s and reads nothing, and not another's",
  async (_, connections, requests) => {
    const { http } = await open();
    const [body, responses] = [Buffer.alloc(12 * 1024 * 1024), []];
    http.serve((_request, response) => responses.push(response.end(body)));
    const ask = (key, count) => {
      const socket = connect(http.port, "127.0.0.1").on("error", () => {});
      onTestFinished(() => void socket.destroy());
      socket.pause().write(`GET / HTTP/1.1\r\nHost: test\r\nAuthorization: ${key}\r\n\r\n`.repeat(count));
      return socket;
    };
    const slow = ask("slow", 1);
    await expect.poll(() => responses.length).toBe(1);
    for (let n = 0; n < connections; n++) ask("stopped", requests);
    await expect.poll(() => responses.length).toBe(41);
    await expect.poll(() => responses.filter(({ req }) => !req.socket.destroyed).length).toBeLessThanOrEqual(2);

    let received = 0;
    slow.resume().on("data", (chunk) => {
      received += chunk.length;
    });
    await expect.poll(() => received).toBeGreaterThan(body.length);
  },
);
