import { createConnection } from "mysql2/promise";
import { afterAll, beforeAll, expect, inject, it } from "vitest";
import { times } from "../trader";
import { callApi } from "./http";
import { type Installation, install, METRICS_TOKEN } from "./installation";

/** A shard queues 25,000 lines, so this many orders of 1,000. */
const QUEUE = 25;

let site: Installation;
beforeAll(async () => {
  site = await install({ mysqlUrl: inject("databaseUrl"), topology: "standalone", serverCount: 1 });
});
afterAll(() => site.close());

const post = (path: string, body: object) => callApi(site.servers[0].url, site.shops[0].apiKey, path, body);

async function callsInFlight(): Promise<number> {
  const response = await fetch(`${site.servers[0].url}/metrics`, {
    headers: { authorization: `Bearer ${METRICS_TOKEN}` },
  });
  return Number(/^stockade_calls_in_flight (\d+)/m.exec(await response.text())[1]);
}

it("queues no more at ten times its capacity, and refuses the excess with Retry-After", async () => {
  const skus = Array.from({ length: 1_000 }, (_, n) => ({ code: `${n}`, actual: 1_000 }));
  await post("/products", { name: "Goods", skus });
  const lines = skus.map(({ code }) => ({ sku: code, quantity: 1 }));
  const order = (id: string) => post("/orders", { id, lines });

  // With the shard's lock taken nothing leaves the queue, however fast this machine is.
  const blocker = await createConnection({ uri: site.databases.furtherDatabases.east });
  await blocker.query("BEGIN");
  await blocker.query("SELECT * FROM checkpoints WHERE shard = 0 FOR UPDATE");
  let flooding = true;
  const flood = times(10 * QUEUE, (n) => order(`o${n}`)).finally(() => {
    flooding = false;
  });
  let mostInFlight = 0;
  while (flooding) mostInFlight = Math.max(mostInFlight, await callsInFlight());
  expect(mostInFlight).toBe(QUEUE);
  expect(new Set((await flood).map(({ status, retryAfter }) => `${status} ${retryAfter}`))).toEqual(new Set(["503 1"]));

  await blocker.end();
  await expect.poll(async () => (await order("afterwards")).body.status).toBe("held");
});
