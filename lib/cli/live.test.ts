import { cp, rm } from "node:fs/promises";
import { join } from "node:path";
import { connect } from "amqplib";
import { afterAll, beforeAll, expect, inject, it, onTestFinished } from "vitest";
import { callWith } from "../../test/api";
import { freshDatabaseUrl } from "../../test/context";
import { startReceiver } from "../../test/receiver";
import { parseResult, runStockade, startStockade } from "../../test/stockade";
import { BROKER_AT_HAND, startThrowawayBroker } from "../../test/throwaway-broker";
import { temporaryFolder } from "../../test/throwaway-stores";
import { COMMANDS_QUEUE, EVENTS_EXCHANGE } from "../queue/broker";

let folder: string;
beforeAll(async () => {
  folder = await temporaryFolder();
});
afterAll(() => rm(folder, { recursive: true, maxRetries: 5 }));

const lines = [{ sku: "MUG", quantity: 1 }];
const ownStores = async () => ({ DATABASE_URL: await freshDatabaseUrl(), REDIS_URL: inject("redisUrl") });
const heard = ({ messages }) => messages.flatMap(({ items }) => items.map(({ orderId }) => orderId));

async function start(env) {
  const server = await startStockade({ ...env, WEBHOOK_ALLOW: "127.0.0.1" }, ["--api-only"]);
  onTestFinished(async () => void (await server.stop()));
  return server;
}

async function openShop(env) {
  const [server, receiver] = await Promise.all([start(env), startReceiver()]);
  onTestFinished(receiver.close);
  const { apiKey, shopId } = await server.json("shop", "create", "--name", "Tea");
  const on = ({ url }) => callWith(url, apiKey);
  await on(server)("POST /products", { name: "Mug", skus: [{ code: "MUG", actual: 9 }] });
  await on(server)("POST /webhooks", { id: "hook", url: receiver.url, types: ["order.expired"] });
  const test = async (at) => (await on(at)("POST /webhooks/hook/test")).body;
  /** A hold takes longer to expire than a server to pass on what came before it. */
  async function letExpire(at, id) {
    await on(at)("POST /orders", { id, lines, holdSeconds: 1 });
    await expect.poll(async () => (await on(at)(`GET /orders/${id}`)).body.status).toBe("expired");
  }
  return { server, receiver, shopId, on, test, letExpire };
}

async function restoreElsewhere(server, ...flags) {
  const [env, file] = [await ownStores(), join(folder, `${crypto.randomUUID()}.backup`)];
  await server.json("backup", file);
  const { stdout, exitCode } = await runStockade(env, ["restore", file, ...flags]);
  expect(exitCode).toBe(0);
  return { env, stdout };
}

it("keeps a restored copy quiet until it is made live, and lets that be taken back", async () => {
  const { server, receiver, on, test, letExpire } = await openShop(await ownStores());
  const { env, stdout } = await restoreElsewhere(server);
  const copy = await start(env);
  for (const id of ["a", "b"]) await letExpire(copy, id);
  expect(heard(receiver)).toEqual([]);
  expect(await test(copy)).toMatchObject({ status: 409, code: "not_live" });
  expect(receiver.connections).toBe(0);
  expect((await on(copy)("GET /webhooks")).body.items).toMatchObject([{ heldBack: true }]);
  for (const text of [stdout, copy.output()]) expect(text).toMatch(/is quiet, because it was restored.*live on/s);
  expect(await test(server)).toMatchObject({ outcome: "delivered" });

  const copyOfCopy = await restoreElsewhere(copy);
  expect(parseResult(await runStockade(copyOfCopy.env, ["live", "--json"]))).toMatchObject({ isLive: false });

  for (const _ of [1, 2]) expect(await copy.json("live", "on")).toMatchObject({ isLive: true });
  await expect.poll(() => heard(receiver)).toEqual(["a", "b"]);
  await copy.json("live", "off");
  for (const id of ["c", "d"]) await letExpire(copy, id);
  expect(heard(receiver)).toEqual(["a", "b"]);
  await copy.json("live", "on");
  await expect.poll(() => heard(receiver)).toEqual(["a", "b", "c", "d"]);
});

it("restores as the live one when told to", async () => {
  const { server, receiver, letExpire } = await openShop(await ownStores());
  const { env, stdout } = await restoreElsewhere(server, "--live");
  expect(stdout).toContain("This is the live installation");
  await letExpire(await start(env), "a");
  await expect.poll(() => heard(receiver)).toEqual(["a"]);
});

it("tells a copied data folder from the original, and from one that a backup has replaced", async () => {
  const [original, copied] = ["original", "copied"].map((name) => ({ STOCKADE_DATA_DIR: join(folder, name) }));
  const { server, test } = await openShop(original);
  const file = join(folder, "private.backup");
  await server.json("backup", file);
  await server.stop();
  await cp(original.STOCKADE_DATA_DIR, copied.STOCKADE_DATA_DIR, { recursive: true });

  const copy = await start(copied);
  expect((await test(copy)).code).toBe("not_live");
  expect(copy.output()).toContain("its database was copied or moved");
  await copy.stop();
  const again = await start(original);
  expect((await test(again)).outcome).toBe("delivered");
  await again.stop();

  const restored = await runStockade(copied, ["restore", file, "--replace", "--live", "--json"]);
  expect(parseResult(restored)).toMatchObject({ isLive: true });
  expect((await test(await start(copied))).outcome).toBe("delivered");
}, 300_000);

it.skipIf(!BROKER_AT_HAND)(
  "has a copy neither take orders from RabbitMQ nor publish to it",
  async () => {
    const broker = await startThrowawayBroker();
    onTestFinished(broker.close);
    const connection = await connect(broker.url);
    onTestFinished(() => connection.close());
    const channel = await connection.createConfirmChannel();
    await channel.assertQueue(COMMANDS_QUEUE, { arguments: { "x-single-active-consumer": true } });
    await channel.assertExchange(EVENTS_EXCHANGE, "topic");
    await channel.assertQueue("events");
    await channel.bindQueue("events", EVENTS_EXCHANGE, "#");
    const { server, shopId, on, letExpire } = await openShop(await ownStores());
    const command = { shopId, messageId: "1", type: "place", order: { id: "queued", lines } };
    channel.sendToQueue(COMMANDS_QUEUE, Buffer.from(JSON.stringify(command)));
    await channel.waitForConfirms();

    const copy = await start({ ...(await restoreElsewhere(server)).env, AMQP_URL: broker.url });
    for (const id of ["a", "b"]) await letExpire(copy, id);
    expect(await channel.checkQueue(COMMANDS_QUEUE)).toMatchObject({ consumerCount: 0, messageCount: 1 });
    expect((await channel.checkQueue("events")).messageCount).toBe(0);

    await copy.json("live", "on");
    await expect.poll(async () => (await on(copy)("GET /orders/queued")).status).toBe(200);
    await expect.poll(async () => (await channel.checkQueue("events")).messageCount).toBeGreaterThan(0);
    await copy.json("live", "off");
    await expect.poll(async () => (await channel.checkQueue(COMMANDS_QUEUE)).consumerCount).toBe(0);
  },
  400_000,
);
