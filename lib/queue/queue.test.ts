import { setTimeout as sleep } from "node:timers/promises";
import { type ChannelModel, type ConfirmChannel, connect } from "amqplib";
import { eq, sql } from "drizzle-orm";
import { PromiseConnection } from "mysql2/promise";
import { afterAll, afterEach, beforeAll, describe, expect, inject, it, onTestFinished, vi } from "vitest";
import { type ApiShop, openApiShop, startApi } from "../../test/api";
import { environmentOfServer } from "../../test/second-server";
import { shopOf } from "../../test/shops";
import { startStockade } from "../../test/stockade";
import { BROKER_AT_HAND, startThrowawayBroker, type ThrowawayBroker } from "../../test/throwaway-broker";
import { startThrowawayRedis } from "../../test/throwaway-stores";
import { lockName } from "../db/driver/connect";
import { orders } from "../db/schema/orders";
import { createLog } from "../runtime/log";
import type { RunningServer } from "../runtime/server";
import { DAY_MS } from "../stock/limits";
import { fingerprintOf } from "../util/ids";
import { COMMANDS_QUEUE, DEAD_LETTERS_QUEUE, EVENTS_EXCHANGE, RESULTS_QUEUE } from "./broker";
import { startQueue } from "./start-queue";

const EVENTS_QUEUE = "test.events";
const PATIENTLY = { timeout: 100_000, interval: 100 };
const AS_PARSED =
  '{"messageId":"place-ID","shopId":"SHOP","type":"place","order":{"id":"ID","lines":[{"sku":"MUG","quantity":1}],"holdSeconds":900,"paid":false}}';

describe.skipIf(!BROKER_AT_HAND)("RabbitMQ", { timeout: 300_000 }, () => {
  let broker: ThrowawayBroker;
  let server: RunningServer;
  let connection: ChannelModel;
  let channel: ConfirmChannel;

  async function reconnect() {
    connection = (await connect(broker.url)).on("error", () => {});
    channel = await connection.createConfirmChannel();
  }

  beforeAll(async () => {
    [broker, server] = await Promise.all([startThrowawayBroker(), startApi()]);
    await reconnect();
    await channel.assertQueue(COMMANDS_QUEUE, { arguments: { "x-single-active-consumer": true } });
    await channel.assertExchange(EVENTS_EXCHANGE, "topic");
    for (const queue of [RESULTS_QUEUE, DEAD_LETTERS_QUEUE, EVENTS_QUEUE]) await channel.assertQueue(queue);
  }, 400_000);
  afterEach(async () => {
    await connection.close();
    await reconnect();
  });
  afterAll(async () => {
    await connection?.close();
    await Promise.all([broker?.close(), server?.close()]);
  });

  async function consumeHere(logged = [], context = server.context) {
    const log = createLog("info", { write: (line) => logged.push(JSON.parse(line)) });
    const queue = await startQueue({ ...context, log }, broker.url);
    onTestFinished(queue.close);
    return queue;
  }

  async function send({ shopId }: ApiShop, commands) {
    for (const command of commands) {
      const text = typeof command === "string" ? command : JSON.stringify({ shopId, ...command });
      channel.sendToQueue(COMMANDS_QUEUE, Buffer.from(text), { persistent: true });
    }
    await channel.waitForConfirms();
  }

  /** A list that fills with what arrives on `queue`. */
  async function collect(queue, read = (message) => JSON.parse(message.content)) {
    const received = [];
    await channel.consume(queue, (message) => received.push(read(message)), { noAck: true });
    return received;
  }

  /** An earlier test's last messages may be delivered again. */
  async function collectResults({ shopId }: ApiShop) {
    const results = [];
    await collect(RESULTS_QUEUE, ({ content }) => {
      const result = JSON.parse(content);
      if (result.shopId === shopId) results.push(result);
    });
    return results;
  }

  const consumers = async () => (await channel.checkQueue(COMMANDS_QUEUE)).consumerCount;
  const mugs = (quantity) => [{ sku: "MUG", quantity }];
  const place = (id, quantity) => ({ messageId: `place-${id}`, type: "place", order: { id, lines: mugs(quantity) } });
  const step = (type, orderId, more) => ({ messageId: `${type}-${orderId}`, type, orderId, ...more });

  it("sends, receives and closes a delivery in the queue's order, each once", async () => {
    const shop = await openApiShop(server, { MUG: 5 });
    const results = await collectResults(shop);
    await consumeHere();
    const receive = { messageId: "2", type: "receive", deliveryId: "po", receipt: { id: "box", lines: mugs(3) } };
    await send(shop, [
      { messageId: "1", type: "send", delivery: { id: "po", to: "main", supplier: "Acme", lines: mugs(4) } },
      receive,
      receive,
      { messageId: "3", type: "close", deliveryId: "po" },
      { messageId: "4", type: "receive", deliveryId: "po", receipt: { id: "late" } },
    ]);
    await expect.poll(() => results.length, PATIENTLY).toBe(5);
    expect(results).toMatchObject([
      { deliveryId: "po", ok: true, delivery: { status: "open" } },
      { replayed: false },
      { replayed: true },
      { delivery: { status: "closed", lines: [{ received: 3 }] } },
      { ok: false, problem: { code: "delivery_closed" } },
    ]);
    expect((await shop.call("GET /skus/MUG")).body.actual).toBe(8);
  });

  it("amends, corrects and undoes, each once", async () => {
    const shop = await openApiShop(server, { MUG: 5 });
    await shop.call("POST /deliveries", { id: "po", to: "main", supplier: "Acme", lines: mugs(4) });
    await shop.call("POST /deliveries/po/receipts", { id: "box", lines: mugs(40) });
    await shop.call("POST /orders", { id: "o", lines: mugs(3), paid: true });
    await shop.call("POST /orders/o/shipments", { id: "parcel" });
    await shop.call("POST /orders/o/returns", { id: "back", lines: mugs(1) });
    await shop.call("POST /stock-changes", { id: "lost", changes: [{ sku: "MUG", by: -2 }] });
    const [lost] = (await shop.call("GET /skus/MUG/ledger")).body.items;
    const results = await collectResults(shop);
    await consumeHere();
    const mends = [
      { messageId: "1", type: "correct", deliveryId: "po", receiptId: "box", correction: { id: "c", lines: mugs(4) } },
      { messageId: "2", type: "amend_delivery", deliveryId: "po", amendment: { id: "a", lines: mugs(6) } },
      step("undo_return", "o", { returnId: "back" }),
      step("undo_shipment", "o", { shipmentId: "parcel" }),
      { messageId: "3", type: "undo", step: lost.step },
    ];
    await send(shop, [...mends, ...mends]);
    await expect.poll(() => results.length, PATIENTLY).toBe(10);
    expect(results.map(({ replayed }) => replayed)).toEqual([...Array(5).fill(false), ...Array(5).fill(true)]);
    expect((await shop.call("GET /skus/MUG")).body).toMatchObject({ actual: 9, available: 6, incoming: 2 });
  });

  it("sells a bundle, and takes a pre-order to its parcel, each once", async () => {
    const shop = await openApiShop(server, { MUG: 2, BOX: 0 });
    await shop.call("PATCH /skus/BOX", { parts: mugs(2) });
    await shop.call("PATCH /skus/MUG", { preorder: { limit: 3 } });
    const results = await collectResults(shop);
    await consumeHere();
    const commands = [
      { messageId: "1", type: "place", order: { id: "box", lines: [{ sku: "BOX", quantity: 1 }] } },
      { messageId: "2", type: "place", order: { id: "o", lines: mugs(3), paid: true, preorder: true } },
      { messageId: "3", type: "change", change: { id: "found", changes: [{ sku: "MUG", by: 3 }] } },
      step("ship", "o", { shipment: { id: "parcel" } }),
    ];
    await send(shop, [...commands, ...commands]);
    await expect.poll(() => results.length, PATIENTLY).toBe(8);
    expect(results.map(({ replayed }) => replayed).toSorted()).toEqual([
      ...Array(4).fill(false),
      ...Array(4).fill(true),
    ]);
    expect(results.find(({ messageId }) => messageId === "2").order.lines).toMatchObject([{ waiting: 3 }]);
    expect((await shop.call("GET /skus/MUG")).body).toMatchObject({ actual: 2, held: 2, waiting: 0 });
  });

  it("changes and moves stock once each, in turn with the shop's orders", async () => {
    const shop = await openApiShop(server, { MUG: 5 });
    const results = await collectResults(shop);
    await consumeHere();
    const move = { id: "broken", from: "main", to: "set-aside", lines: mugs(2) };
    const count = { id: "count", changes: [{ sku: "MUG", location: "main", expectedActual: 1, actual: 9 }] };
    await send(shop, [
      { messageId: "aside", type: "move", move },
      { messageId: "again", type: "move", move },
      place("greedy", 4),
      place("modest", 2),
      step("pay", "modest"),
      step("ship", "modest", { shipment: { id: "parcel" } }),
      { messageId: "count", type: "change", change: count },
      place("late", 9),
    ]);
    await expect.poll(() => results.length, PATIENTLY).toBe(8);
    expect(Object.fromEntries(results.map((result) => [result.messageId, result]))).toMatchObject({
      aside: { ok: true, replayed: false, skus: [{ code: "MUG", actual: 3 }] },
      again: { ok: true, replayed: true },
      "place-greedy": { problem: { code: "insufficient_stock" } },
      count: { ok: true, skus: [{ actual: 9 }] },
      "place-late": { ok: true },
    });
  });

  it("sets malformed messages aside with the reason, and goes on", async () => {
    const shop = await openApiShop(server, { MUG: 5 });
    const results = await collectResults(shop);
    const dead = await collect(DEAD_LETTERS_QUEUE, ({ content, properties }) => [
      `${content}`.slice(0, 12),
      properties.headers["x-stockade-reason"],
    ]);
    await consumeHere();
    await send(shop, [
      "{oops",
      place("a", 0),
      step("steal", "a"),
      " ".repeat(2 ** 20 + 1),
      { ...place("a", 1), shopId: "999" },
      place("a", 2),
    ]);
    await expect.poll(() => [dead.length, results.length], PATIENTLY).toEqual([5, 1]);
    expect(dead[0]).toEqual(["{oops", expect.stringContaining("not JSON")]);
    expect(dead.slice(1).map(([, reason]) => reason)).toEqual([
      expect.stringMatching(/^order.lines.0.quantity: /),
      expect.stringMatching(/^type: /),
      "The body is larger than 1 MB.",
      "There is no shop with the id 999.",
    ]);
    expect(results).toMatchObject([{ messageId: "place-a", orderId: "a", ok: true, order: { status: "held" } }]);
  });

  it("refuses a refused message again, on another consumer and after stock has come in", async () => {
    const shop = await openApiShop(server, { MUG: 0 });
    const results = await collectResults(shop);
    const first = await consumeHere();
    await send(shop, [place("a", 1)]);
    await expect.poll(() => results[0]?.problem.code, PATIENTLY).toBe("insufficient_stock");
    await first.close();

    await shop.call("POST /stock-changes", { id: "in", changes: [{ sku: "MUG", by: 5 }] });
    await consumeHere();
    await send(shop, [place("a", 1), { ...place("a", 1), messageId: "second-try" }]);
    await expect.poll(() => results.at(-1), PATIENTLY).toMatchObject({ messageId: "second-try", replayed: false });
    expect(results.slice(1, -1)).toContainEqual(results[0]);
  });

  const stockUp = (shop: ApiShop) => shop.call("POST /stock-changes", { id: "in", changes: [{ sku: "MUG", by: 5 }] });
  const held = async (shop: ApiShop) => (await shop.call("GET /skus/MUG")).body.held;
  const select = async (statement, values = []) => (await server.context.home.$client.query(statement, values))[0];

  /** Sends the commands, and gives their results once there is one for each. */
  async function ask(shop: ApiShop, results, commands) {
    const before = results.length;
    await send(shop, commands);
    await expect.poll(() => results.length, PATIENTLY).toBe(before + commands.length);
    return results.slice(before);
  }

  /** Waits for the acknowledgements, so that nothing is delivered again. */
  async function closeWhenDone(queue) {
    const unacknowledged = async () => (await broker.control("list_queues", "name", "messages")).stdout;
    await expect.poll(unacknowledged, PATIENTLY).toContain(`${COMMANDS_QUEUE}\t0`);
    await queue.close();
  }

  it("repeats short and long refusals on another consumer, after Redis has lost its data", async () => {
    const shop = await openApiShop(server, { MUG: 0 });
    const results = await collectResults(shop);
    const first = await consumeHere();
    const codes = Array.from({ length: 1_000 }, (_, n) => `茶-${n}`);
    const long = { ...place("long", 1), order: { id: "long", lines: codes.map((sku) => ({ sku, quantity: 1 })) } };
    const refused = await ask(shop, results, [place("a", 1), long]);
    expect(refused.map(({ problem }) => problem.lines.length).sort()).toEqual([1, 1_000]);
    await closeWhenDone(first);

    const { redis, engine } = server.context;
    await redis.unlink(await redis.keys(`${engine.keyPrefix}*`));
    await redis.unlink(await redis.keys(`${engine.keyPrefixOf(await shopOf(server.context, shop.shopId))}*`));
    await stockUp(shop);
    await engine.createSkus(
      { shop: await shopOf(server.context, shop.shopId), actor: "cli" },
      { skus: codes.map((code) => ({ code, name: "", actual: 1, productId: "tea", productName: "Tea" })) },
    );
    await consumeHere();
    expect(await ask(shop, results, [place("a", 1), long])).toEqual(expect.arrayContaining(refused));
    expect(await held(shop)).toBe(0);
    const [{ bytes }] = await select("SELECT MAX(LENGTH(refusal)) AS bytes FROM queue_outcomes");
    expect(bytes).toBeLessThan(5_000);
  });

  it("repeats a refusal after 21,000 later ones, which share their statements", async () => {
    const shop = await openApiShop(server, { MUG: 0 });
    const results = await collectResults(shop);
    const queue = await consumeHere();
    const refused = await ask(shop, results, [place("a", 1)]);
    const later = Array.from({ length: 21_000 }, (_, n) => place(`later-${n}`, 1));
    const statements = vi.spyOn(PromiseConnection.prototype, "query");
    onTestFinished(() => statements.mockRestore());
    await ask(shop, results, later);
    expect(statements.mock.calls.length).toBeLessThan(later.length / 5);
    await stockUp(shop);
    expect(await ask(shop, results, [place("a", 1)])).toEqual(refused);
    await closeWhenDone(queue);
  });

  it("publishes no refusal that MySQL has not taken", async () => {
    const shop = await openApiShop(server, { MUG: 0 });
    const [results, logged] = [await collectResults(shop), []];
    await consumeHere(logged);
    await select("ALTER TABLE queue_outcomes ADD required int NOT NULL");
    try {
      await send(shop, [place("a", 1)]);
      await expect.poll(() => logged.map(({ cause }) => cause).join()).toMatch(/required/);
      await stockUp(shop);
      await expect.poll(() => results, PATIENTLY).toMatchObject([{ ok: true }]);
    } finally {
      await select("ALTER TABLE queue_outcomes DROP required");
    }
  });

  it("gives one outcome when a consumer is cut off with the message still in its hands", async () => {
    const shop = await openApiShop(server, { MUG: 0 });
    const results = await collectResults(shop);
    const { engine } = server.context;
    let goOn: (() => Promise<unknown>) | undefined;
    function placeLate(caller, order) {
      // An earlier test's last message may be delivered again.
      if (`${caller.shop.id}` !== shop.shopId) return engine.placeOrder(caller, order);
      return new Promise((resolve) => {
        goOn = () => engine.placeOrder(caller, order).then(resolve);
      });
    }
    const cutOff = await consumeHere([], { ...server.context, engine: { ...engine, placeOrder: placeLate } });
    await send(shop, [place("a", 1)]);
    await expect.poll(() => goOn, PATIENTLY).toBeDefined();
    await cutOff.close();

    await consumeHere();
    const waiters = "SELECT 1 FROM information_schema.processlist WHERE db = DATABASE() AND state = 'User lock'";
    await expect.poll(async () => results.length + (await select(waiters)).length, PATIENTLY).toBeGreaterThan(0);
    await stockUp(shop);
    await goOn();
    await expect.poll(() => results.length, PATIENTLY).toBe(1);
    expect([results[0].ok, await held(shop)]).toEqual([true, 1]);
  });

  it("decides afresh a refusal that it reached after losing its turn", async () => {
    const shop = await openApiShop(server, { MUG: 0 });
    const results = await collectResults(shop);
    const { engine, databaseUrl } = server.context;
    const lock = lockName("queue", new URL(databaseUrl).pathname.slice(1));
    async function placeAndLoseTurn(...call) {
      const result = await engine.placeOrder(...call);
      if (result.ok) return result;
      const [{ holder }] = await select("SELECT IS_USED_LOCK(?) AS holder", [lock]);
      await select(`KILL ${holder}`);
      await stockUp(shop);
      return result;
    }
    await consumeHere([], { ...server.context, engine: { ...engine, placeOrder: placeAndLoseTurn } });
    expect(await ask(shop, results, [place("a", 1)])).toMatchObject([{ ok: true, replayed: false }]);
  });

  it("does not refuse a payment that it took, when it comes again after a cancellation", async () => {
    const shop = await openApiShop(server, { MUG: 5 });
    const results = await collectResults(shop);
    await consumeHere();
    const pay = step("pay", "a");
    const answers = await ask(shop, results, [
      place("a", 1),
      pay,
      step("cancel", "a"),
      pay,
      { ...pay, messageId: "2" },
    ]);
    expect(answers[3]).toMatchObject({ ok: true, replayed: true, order: answers[2].order });
    expect(answers[4].problem.code).toBe("order_cancelled");
  });

  it("takes over the refusals that 0.2.0 left in Redis", async () => {
    const shop = await openApiShop(server, { MUG: 5 });
    const results = await collectResults(shop);
    const { redis, engine } = server.context;
    // As 0.2.0 read the message, with its defaults.
    const digestOf = (id) => fingerprintOf(JSON.parse(AS_PARSED.replace("SHOP", shop.shopId).replaceAll("ID", id)));
    const lines = [{ sku: "MUG", code: "insufficient_stock", requested: 1, available: 0 }];
    const entries = Array.from({ length: 250 }, (_, n) =>
      JSON.stringify([digestOf(n), { ok: false, code: "insufficient_stock", lines }]),
    );
    const key = `${engine.keyPrefix}queue-refusals`;
    await redis.rpush(key, ...entries);
    await consumeHere();
    const answers = await ask(shop, results, [place("0", 1), place("249", 1)]);
    expect(answers).toMatchObject([{ problem: { lines } }, { problem: { lines } }]);
    expect(await redis.exists(key)).toBe(0);
  });

  it("forgets an outcome after 30 days, but not before the messages that waited have had theirs", async () => {
    const shop = await openApiShop(server, { MUG: 0 });
    const results = await collectResults(shop);
    const first = await consumeHere();
    const refused = await ask(shop, results, [place("old", 1)]);
    const age = (days) => server.context.home.execute(sql`UPDATE queue_outcomes SET at_ms = at_ms - ${days * DAY_MS}`);
    await age(2);
    await ask(shop, results, [place("young", 1)]);
    await closeWhenDone(first);
    await age(29);
    await stockUp(shop);

    const timers = vi.spyOn(globalThis, "setInterval");
    onTestFinished(() => timers.mockRestore());
    await consumeHere();
    expect(await ask(shop, results, [place("old", 1)])).toEqual(refused);
    const [tenMinutesOn] = timers.mock.calls.find(([, everyMs]) => everyMs === 600_000);
    tenMinutesOn();
    await expect.poll(() => select("SELECT 1 FROM queue_outcomes")).toHaveLength(1);
    expect(await ask(shop, results, [place("young", 1)])).toMatchObject([{ ok: false }]);
  });

  it("amends an order once, keeps it through a refusal, and ships and takes it back by location", async () => {
    const shop = await openApiShop(server, { MUG: 5 });
    const results = await collectResults(shop);
    await consumeHere();
    const amend = (id, quantity) => ({
      ...step("amend", "a", { amendment: { id, lines: mugs(quantity) } }),
      messageId: id,
    });
    await send(shop, [
      place("a", 2),
      amend("more", 5),
      amend("too-many", 6),
      amend("fewer", 3),
      amend("more", 5),
      step("pay", "a"),
      step("ship", "a", { shipment: { id: "parcel", tracking: "JD1", location: "main" } }),
      step("return", "a", { part: { id: "broken", lines: mugs(1), location: "set-aside" } }),
    ]);
    await expect.poll(() => results.length, PATIENTLY).toBe(8);
    const wanted = ({ order, problem }) => problem?.code ?? order.lines[0].quantity - order.lines[0].cancelled;
    expect(results.map(wanted)).toEqual([2, 5, "insufficient_stock", 3, 3, 3, 3, 3]);
    expect([results[4].replayed, results[7].order.shipments[0].tracking]).toEqual([true, "JD1"]);
    expect((await shop.call("GET /skus/MUG")).body).toMatchObject({ actual: 2, available: 2 });
  });

  it("ends 10,000 messages with the right stock, through duplicates and a kill of consumer and broker", async () => {
    const shop = await openApiShop(server, { MUG: 10_000 });
    await channel.bindQueue(EVENTS_QUEUE, EVENTS_EXCHANGE, `${shop.shopId}.#`);
    // 2,500 orders of 3 units, in 4 messages each. Half are shipped, a quarter cancelled, and a quarter cut to 2.
    const commands = Array.from({ length: 2_500 }, (_, n) => {
      const id = `order-${n}`;
      const [placed, paid] = [place(id, 3), step("pay", id)];
      if (n % 2 === 0) return [placed, placed, paid, step("ship", id, { shipment: { id: "parcel" } })];
      const cancelled = step("cancel", id, n % 4 === 1 ? {} : { part: { id: "less", lines: mugs(1) } });
      return [placed, paid, cancelled, cancelled];
    }).flat();
    await send(shop, commands);
    const db = server.context.dbOf(await shopOf(server.context, shop.shopId));
    const placedSoFar = () => db.$count(orders, eq(orders.shopId, Number(shop.shopId)));
    const waiting = async () => (await channel.checkQueue(COMMANDS_QUEUE)).messageCount;

    const env = { ...environmentOfServer(server), REDIS_URL: inject("redisUrl"), AMQP_URL: broker.url };
    const doomed = await startStockade(env, ["--api-only"]);
    await expect.poll(placedSoFar, { ...PATIENTLY, interval: 10 }).toBeGreaterThan(300);
    await doomed.stop("SIGKILL");
    await expect.poll(waiting).toBeGreaterThan(0);

    const atFirstKill = await placedSoFar();
    await Promise.all([consumeHere(), consumeHere()]);
    await expect.poll(placedSoFar, { ...PATIENTLY, interval: 10 }).toBeGreaterThan(atFirstKill + 300);
    await broker.kill();
    expect(await placedSoFar()).toBeLessThan(2_500);
    await broker.start();
    await reconnect();

    const results = await collectResults(shop);
    const answered = () => new Set(results.map(({ messageId }) => messageId)).size;
    await expect.poll(answered, PATIENTLY).toBe(7_500);
    expect(results.filter(({ ok }) => !ok)).toEqual([]);
    expect((await shop.call("GET /skus/MUG")).body).toMatchObject({
      ...{ actual: 6_250, available: 5_000, held: 0, committed: 1_250 },
      mysql: { actual: 6_250, available: 5_000 },
    });
    expect((await shop.call("GET /audit")).body.problems).toEqual([]);

    const feed = [];
    for (let page = { items: [0], nextCursor: "" }; page.items.length > 0; feed.push(...page.items)) {
      page = (await shop.call(`GET /events?limit=1000&after=${page.nextCursor}`)).body;
    }
    // Repeats may come at any point, also after the last event. They are dropped as the manual says.
    const handled = [];
    await collect(EVENTS_QUEUE, ({ content }) => {
      const event = JSON.parse(content);
      if (Number(event.cursor) > Number(handled.at(-1)?.cursor ?? 0)) handled.push(event);
    });
    await expect.poll(() => handled.at(-1)?.cursor, PATIENTLY).toBe(feed.at(-1).cursor);
    expect(handled).toEqual(feed.map((event) => ({ shopId: shop.shopId, ...event })));
  });

  it("lets one of two publishers work, so that nothing is repeated without a fault", async () => {
    const shop = await openApiShop(server, { MUG: 100 });
    const { queue } = await channel.assertQueue("", { exclusive: true });
    await channel.bindQueue(queue, EVENTS_EXCHANGE, `${shop.shopId}.order.held`);
    const published = await collect(queue, ({ content }) => JSON.parse(content).orderId);
    await Promise.all([consumeHere(), consumeHere()]);
    const ids = ["a", "b", "c", "d", "e", "f"];
    for (const id of ids) {
      await shop.call("POST /orders", { id, lines: mugs(1) });
      await expect.poll(() => published, PATIENTLY).toContain(id);
    }
    expect(published).toEqual(ids);
  });

  it.each([
    [RESULTS_QUEUE, place("a", 1), '"orderId":"a"'],
    [DEAD_LETTERS_QUEUE, "{oops", "{oops"],
  ])("loses nothing when %s is deleted under it", async (queue, command, expected) => {
    const shop = await openApiShop(server, { MUG: 5 });
    await consumeHere();
    await expect.poll(consumers, PATIENTLY).toBe(1);
    await channel.deleteQueue(queue);
    await send(shop, [command]);
    // Only Stockade may declare it again, and asking for a queue that is not there closes the channel.
    const isBack = async () => {
      const asking = (await connection.createChannel()).on("error", () => {});
      return asking.checkQueue(queue).then(
        () => asking.close().then(() => true),
        () => false,
      );
    };
    await expect.poll(isBack).toBe(true);
    const received = await collect(queue, ({ content }) => `${content}`);
    await expect.poll(() => received, PATIENTLY).toContainEqual(expect.stringContaining(expected));
  });

  it("logs a broker's alarm and its end", async () => {
    const shop = await openApiShop(server, { MUG: 5 });
    const logged = [];
    await consumeHere(logged);
    await broker.control("set_vm_memory_high_watermark", "0.000001");
    try {
      await shop.call("POST /orders", { id: "a", lines: mugs(1) });
      await expect.poll(() => logged.find(({ level }) => level === "error")?.cause).toMatch(/memory/);
    } finally {
      await broker.control("set_vm_memory_high_watermark", "0.4");
    }
    await expect.poll(() => logged.map(({ msg }) => msg)).toContain("RabbitMQ's alarm has ended");
  });

  it("works on quorum queues, with one consumer at a time", async () => {
    const queues = [COMMANDS_QUEUE, RESULTS_QUEUE, DEAD_LETTERS_QUEUE];
    for (const queue of queues) {
      await channel.deleteQueue(queue);
      await channel.assertQueue(queue, { arguments: { "x-queue-type": "quorum" } });
    }
    const shop = await openApiShop(server, { MUG: 5 });
    const results = await collectResults(shop);
    const first = await consumeHere();
    await expect.poll(consumers).toBe(1);
    await consumeHere();
    await send(shop, [place("a", 1), step("pay", "a")]);
    await expect.poll(() => results.at(-1)?.order.status).toBe("paid");
    // Longer than the other waits between two looks.
    await sleep(2_500);
    expect(await consumers()).toBe(1);
    await first.close();
    await send(shop, [step("ship", "a", { shipment: { id: "parcel" } })]);
    await expect.poll(() => results.at(-1).order.status).toBe("shipped");
  });

  // Last, since its installation numbers shops afresh.
  it("keeps an order's commands waiting, and in order, while Redis is away", async () => {
    const redis = await startThrowawayRedis();
    onTestFinished(redis.close);
    const other = await startApi({ REDIS_URL: redis.url, AMQP_URL: broker.url });
    onTestFinished(other.close);
    const shop = await openApiShop(other, { MUG: 5 });
    const results = await collect(RESULTS_QUEUE);
    await redis.kill();
    await send(shop, [place("away", 2), step("pay", "away"), step("ship", "away", { shipment: { id: "parcel" } })]);
    const delivered = async () => (await channel.checkQueue(COMMANDS_QUEUE)).messageCount === 0;
    await expect.poll(delivered, PATIENTLY).toBe(true);
    await redis.start();
    const statuses = () => results.filter(({ orderId }) => orderId === "away").map(({ order }) => order?.status);
    await expect.poll(statuses, PATIENTLY).toEqual(["held", "paid", "shipped"]);
  });
});
