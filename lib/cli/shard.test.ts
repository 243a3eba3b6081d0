import { expect, inject, it, onTestFinished } from "vitest";
import { callWith, everyItem } from "../../test/api";
import { freshDatabaseUrl } from "../../test/context";
import { startReceiver } from "../../test/receiver";
import { type Finished, parseResult, runStockade, startStockade } from "../../test/stockade";

it("takes a shop from one database to a new one, where its ids, cursors and webhook go on", async () => {
  const one = { DATABASE_URL: await freshDatabaseUrl(), REDIS_URL: inject("redisUrl"), WEBHOOK_ALLOW: "127.0.0.1" };
  const two = { ...one, DATABASE_URL_EAST: await freshDatabaseUrl() };
  const { shopId, apiKey } = parseResult(await runStockade(one, ["shop", "create", "--name", "Mugs", "--json"]));
  const move = ["shard", "move", "--shop", shopId, "--to", "east"];

  const misspelt = { ...one, DATABASE_URL_EAST: two.DATABASE_URL_EAST.replace("/test_", "/tset_") };
  expect((await runStockade(misspelt, move)).stderr).toMatch(/DATABASE_URL_EAST.*Unknown database 'tset_/);

  const unaware = await startStockade(one, ["--api-only"]);
  onTestFinished(() => unaware.stop());
  expect((await unaware.run(...move)).stderr).toContain("DATABASE_URL_EAST is not set");
  expect(await runStockade(two, move)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("Restart each server with the same DATABASE_URL_EAST"),
  });
  expect(Object.keys(await (await fetch(`${unaware.url}/healthz`)).json())).toEqual(["ok", "redisMs", "mysqlMs"]);
  await unaware.stop();

  const [server, receiver] = [await startStockade(two, ["--api-only"]), await startReceiver()];
  onTestFinished(() => server.stop().finally(receiver.close));
  const call = callWith(server.url, apiKey);
  const place = async (id) => (await call("POST /orders", { id, lines: [{ sku: "A", quantity: 1 }] })).status;
  await call("POST /products", { name: "Mug", skus: [{ code: "A", actual: 100_000 }] });
  await call("POST /webhooks", { url: receiver.url, types: ["order.held"] });

  let moved: Finished | undefined;
  const moving = server.run(...move).then((finished) => {
    moved = finished;
  });
  const ids = [];
  while (!moved || ids.length % 10 > 0) {
    ids.push(`o${ids.length}`);
    expect(await place(ids.at(-1))).toBe(201);
  }
  await moving;
  expect(moved.stdout).toBe("Shard 0 is in east.");
  expect(moved.stderr).toMatch(/Shard 0: moving from home to east, with Mugs \(id 1\).*handed over from home to east/s);
  expect([await place("o0"), await place("last")]).toEqual([200, 201]);
  expect((await everyItem(call, "/orders?limit=1000")).length).toBe(ids.length + 1);

  const heard = () => receiver.messages.flatMap(({ items }) => items);
  await expect.poll(() => heard().map(({ orderId }) => orderId)).toEqual([...ids, "last"]);
  const cursors = heard().map(({ cursor }) => Number(cursor));
  expect(cursors).toEqual([...new Set(cursors)].sort((a, b) => a - b));

  expect((await server.run("shard", "list")).stdout).toBe(
    "home (DATABASE_URL): shards 1-50\n\neast (DATABASE_URL_EAST): shard 0\n  Shard 0: Mugs (id 1)",
  );
  expect(await server.json(...move)).toEqual({ database: "east", shards: [0], moved: [], unreached: [] });
  expect((await runStockade(one, ["shard", "list"])).stdout).toContain("The database's setting is missing.");
});

it.each([
  [["--to", "home"], "Say what to move"],
  [["--to", "home", "--shard", "24-0"], "Give numbers from 0 to 50"],
  [["--to", "home", "--shard", "51"], "Give numbers from 0 to 50"],
])("refuses %j", async (args, message) => {
  const env = { DATABASE_URL: inject("databaseUrl"), REDIS_URL: inject("redisUrl") };
  expect(await runStockade(env, ["shard", "move", ...args])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(message),
  });
});
