// Orders a second through RabbitMQ, against the same orders given straight to the engine. Run: npx tsx bench/queue.ts
import { connect } from "amqplib";
import { insertShop, type Shop } from "../lib/db/queries/shops";
import { COMMANDS_QUEUE, RESULTS_QUEUE } from "../lib/queue/broker";
import { startQueue } from "../lib/queue/start-queue";
import { openContext } from "../lib/runtime/context";
import { createLog } from "../lib/runtime/log";
import { createProduct } from "../lib/services/catalogue/create-product";
import { placeOrder } from "../lib/services/orders/commands";
import { PlaceOrder } from "../lib/stock/commands";
import { startThrowawayBroker } from "../test/throwaway-broker";
import { startThrowawayMysql, startThrowawayRedis } from "../test/throwaway-stores";

const ORDERS = 20_000;
const IN_FLIGHT = 1_000;

const [mysql, redis, broker] = await Promise.all([
  startThrowawayMysql(),
  startThrowawayRedis(),
  startThrowawayBroker(),
]);
const { context, close } = await openContext({
  databaseUrl: mysql.url,
  redisUrl: redis.url,
  publicUrl: "http://127.0.0.1",
  log: createLog("error"),
});
const orderOf = (id: string): object => ({ id, lines: [{ sku: "HOT", quantity: 1 }] });

async function stockedShop(actual = ORDERS): Promise<Shop> {
  const shop = await insertShop(context, "Benchmark", "real");
  await createProduct(context, { shop, actor: "cli" }, { name: "Hot", skus: [{ code: "HOT", actual }] });
  return shop;
}

async function perSecond(work: () => Promise<unknown>): Promise<number> {
  const startedMs = performance.now();
  await work();
  return Math.round(ORDERS / ((performance.now() - startedMs) / 1000));
}

/** From a full queue until the last result has come back, with the event feed being published meanwhile. */
async function throughQueue(stock: "in stock" | "sold out"): Promise<number> {
  const isInStock = stock === "in stock";
  const shopId = String((await stockedShop(isInStock ? ORDERS : 0)).id);
  const connection = await connect(broker.url);
  const channel = await connection.createConfirmChannel();
  await channel.assertQueue(COMMANDS_QUEUE, { arguments: { "x-single-active-consumer": true } });
  await channel.assertQueue(RESULTS_QUEUE);
  for (let n = 0; n < ORDERS; n++) {
    const command = { messageId: `${n}`, type: "place", shopId, order: orderOf(`${n}`) };
    channel.sendToQueue(COMMANDS_QUEUE, Buffer.from(JSON.stringify(command)), { persistent: true });
  }
  await channel.waitForConfirms();
  const queue = await startQueue(context, broker.url);
  const rate = await perSecond(
    () =>
      new Promise<void>((resolve, reject) => {
        let left = ORDERS;
        const onResult = (message: { content: Buffer } | null): void => {
          const result = JSON.parse(`${message?.content}`);
          // The last messages of the run before may be delivered again.
          if (result.shopId !== shopId) return;
          if (result.ok !== isInStock) reject(new Error(`An order got the wrong result: ${message?.content}`));
          if (--left === 0) resolve();
        };
        channel.consume(RESULTS_QUEUE, onResult, { noAck: true }).catch(reject);
      }),
  );
  await Promise.all([queue.close(), connection.close()]);
  return rate;
}

async function direct(): Promise<number> {
  const shop = await stockedShop();
  let next = 0;
  const buyer = async (): Promise<void> => {
    while (next < ORDERS) {
      const result = await placeOrder(context, { shop, actor: "queue" }, PlaceOrder.parse(orderOf(`${next++}`)));
      if (!result.ok) throw new Error(`An order was refused: ${result.code}`);
    }
  };
  return perSecond(() => Promise.all(Array.from({ length: IN_FLIGHT }, buyer)));
}

try {
  const queued = await throughQueue("in stock");
  const refused = await throughQueue("sold out");
  const engine = await direct();
  console.log(
    `${queued} messages/s through RabbitMQ, ${(queued / engine).toFixed(2)} of the engine's ${engine} orders/s`,
  );
  console.log(`${refused} messages/s for a SKU that is sold out`);
} finally {
  await close();
  await Promise.all([mysql.close(), redis.close(), broker.close()]);
}
