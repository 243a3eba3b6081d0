// The real `stockade shard move`, from one MySQL server to another, under a real server that takes orders.
import { setTimeout as sleep } from "node:timers/promises";
import { and, eq } from "drizzle-orm";
import type { ResultPromise } from "execa";
import { inList } from "../../lib/db/driver/bulk";
import { orders } from "../../lib/db/schema/orders";
import type { MovedShard } from "../../lib/engine/move/move-shards";
import { SHAPES } from "../../lib/engine/move/shape";
import type { Context } from "../../lib/services/context";
import type { MoveSummary } from "../../lib/services/shards/move-shards";
import { inChunks } from "../../lib/util/in-chunks";
import { parseResult, type Stockade } from "../../test/stockade";
import { addMysql, audit, keyOf, type Rig, selectNumber, serve, withContext } from "../orders/rig";
import { asFigures, type Figure, type Findings, percentile } from "../orders/turns";
import { untilIdsAreKnown, WITH_METRICS } from "./id-filters";
import { type Call, startShoppers, type Trade } from "./shoppers";
import { STORED_SHOP, storeShop } from "./stored-shop";

const WARM_UP_MS = 5_000;
/** Orders just after the hand-over count too, where the rest of the move is short. */
const AFTERWARDS_MS = 2_000;

/** Moments by `performance.now()`. */
interface TimedMove extends MovedShard {
  startMs: number;
  copiedMs: number;
  handedOverMs: number;
  endMs: number;
}

export async function move(rig: Rig, options: { orders: number; perSecond: number; keep?: string }): Promise<Findings> {
  const [east] = await Promise.all([
    addMysql(rig),
    storeShop(rig, { orders: options.orders, linesPerOrder: 1 }, options.keep),
  ]);
  const databases = { databaseUrl: rig.mysql.url, furtherDatabases: { east: east.url } };
  const apiKey = await withContext(rig, databases, (context) => keyOf(context, STORED_SHOP));
  const server = await serve(rig, databases, ["--api-only"], WITH_METRICS);
  const probes = await untilIdsAreKnown(server, apiKey);

  const stopShoppers = startShoppers(server.url, apiKey, options.perSecond);
  rig.cleanup.add(stopShoppers);
  await sleep(WARM_UP_MS + rig.seconds * 1000);
  const moved = await timeMove(server);
  await sleep(AFTERWARDS_MS);
  const trade = await stopShoppers();

  await withContext(rig, databases, (context) => checkTarget(context, trade, options.orders + probes));
  for (const name of [...SHAPES.map((shape) => shape.name), "move_changes"]) {
    if (await selectNumber(rig.mysql.url, `SELECT COUNT(*) FROM ${name}`))
      throw new Error(`The source still has ${name}.`);
  }
  return { standings: [], figures: figuresOf(trade.calls, moved, rig.seconds) };
}

/** The command says at most once a second what it is doing, so the end of the copy is known to about that. */
async function timeMove(server: Stockade): Promise<TimedMove> {
  const startMs = performance.now();
  const command = server.run("shard", "move", "--to", "east", "--shop", `${STORED_SHOP.id}`, "--json");
  const said: [atMs: number, text: string][] = [];
  (command as ResultPromise).stderr?.on("data", (text) => said.push([performance.now(), `${text}`]));
  const [moved] = parseResult<MoveSummary>(await command).moved as [MovedShard];
  const firstSaid = (words: RegExp): number => said.find(([, text]) => words.test(text))?.[0] ?? Number.NaN;
  const [copiedMs, handedOverMs] = [firstSaid(/comparing|catching up|handed over/), firstSaid(/handed over/)];
  return { ...moved, startMs, copiedMs, handedOverMs, endMs: performance.now() };
}

async function checkTarget(context: Context, { statuses }: Trade, earlierOrders: number): Promise<void> {
  const { db } = context.placement.site("east");
  for (const ids of inChunks([...statuses.keys()])) {
    const rows = await db
      .select({ id: orders.id, status: orders.status })
      .from(orders)
      .where(and(eq(orders.shopId, STORED_SHOP.id), inList(orders.id, ids)));
    const asAnswered = rows.filter(({ id, status }) => statuses.get(id) === status);
    if (asAnswered.length < ids.length) throw new Error("The target lacks an order as it was answered.");
  }
  if ((await db.$count(orders)) < earlierOrders + statuses.size) throw new Error("The target lacks an old order.");
  await audit(context, [STORED_SHOP], 0);
}

function figuresOf(calls: Call[], moved: TimedMove, secondsBefore: number): Figure[] {
  const { startMs, copiedMs, handedOverMs, endMs } = moved;
  const waits = (fromMs: number, untilMs: number): number[] =>
    calls.filter(({ isOrder, sentMs }) => isOrder && sentMs >= fromMs && sentMs < untilMs).map(({ waitMs }) => waitMs);
  const [before, during] = [waits(startMs - secondsBefore * 1000, startMs), waits(startMs, endMs + AFTERWARDS_MS)];
  const anyCall = calls.filter(({ sentMs }) => sentMs >= startMs).map(({ waitMs }) => waitMs);
  return asFigures({
    "longest wait of an order, ms": percentile(during, 1),
    "of any call, payments and shipments too": percentile(anyCall, 1),
    "of an order within 2 s of the hand-over": percentile(waits(handedOverMs - 2_000, handedOverMs + 2_000), 1),
    "the mover's own `pauseMs`": moved.pauseMs,
    "an order's median before, ms": percentile(before, 0.5),
    "its median during the move": percentile(during, 0.5),
    "median during ÷ before": percentile(during, 0.5) / percentile(before, 0.5),
    "its p99 before": percentile(before, 0.99),
    "its p99 during the move": percentile(during, 0.99),
    "orders during the move": during.length,
    "calls that were not accepted": calls.filter(({ isAccepted }) => !isAccepted).length,
    "rows moved": moved.rows,
    "seconds to start and copy": (copiedMs - startMs) / 1000,
    "to compare, catch up and hand over": (handedOverMs - copiedMs) / 1000,
    "to delete the old rows": (endMs - handedOverMs) / 1000,
  });
}
