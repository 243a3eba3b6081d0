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
