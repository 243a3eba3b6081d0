// Compares what buyers were told with MySQL's rows. It runs none of the strategies' code, and trusts none of it.
import { and, asc, eq, gt, isNull, notLike, or, sum } from "drizzle-orm";
import { findSku } from "../db/queries/skus";
import { ledger } from "../db/schema/ledger";
import { orders } from "../db/schema/orders";
import { trialOrders } from "../db/schema/simulations";
import { unpackLine } from "../stock/records/order";
import type { HeatOutcome, OnSale, Plan, Verdict } from "../stock/simulation";
import type { Answers } from "./buyers";
import type { OrderTables, StockReading } from "./types";

const READ_AT_ONCE = 2_000;

export type Judgement = Pick<
  HeatOutcome,
  "verdict" | "unpaid" | "sold" | "oversold" | "unsold" | "lost" | "overLimit" | "items"
>;

/** The SKUs as they stood before the first buyer. */
export interface Opening extends OrderTables {
  skus: (OnSale & { key: string; lastSeq: number })[];
}

export async function readOpening(books: OrderTables, planned: OnSale[]): Promise<Opening> {
  const opening: Opening = { ...books, skus: [] };
  for (const each of planned) {
    const row =
      books.tables === "trial"
        ? { key: each.sku, available: each.stock, lastSeq: 0 }
        : await findSku(books.db, books.shopId, each.sku);
    if (!row) throw new Error(`${each.sku} is not in MySQL.`);
    opening.skus.push({ ...each, key: row.key, stock: row.available, lastSeq: row.lastSeq });
  }
  return opening;
}

export async function judge(
  { units, sale }: Plan,
  opening: Opening,
  answers: Answers,
  closing: StockReading,
): Promise<Judgement> {
  const missing = new Map(answers.accepted);
  const unitsByBuyer = new Map<string | null, number>();
  const [unitsBySku, unpaidBySku] = [new Map<string, number>(), new Map<string, number>()];
  const keys = new Map(opening.skus.map(({ sku, key }) => [sku, key]));
  const promise = (buyer: string | null, key: string, quantity: number): void => {
    addTo(unitsByBuyer, buyer, quantity);
    addTo(unitsBySku, key, quantity);
  };
  let recorded = 0;
  let strangers = 0;
  for await (const { id, buyer, lines } of ordersSince(opening)) {
    if (!id.startsWith(answers.idPrefix)) continue;
    if (!missing.delete(id)) strangers += 1;
    for (const { sku, quantity, cancelled } of lines.map(unpackLine)) {
      recorded += quantity - cancelled;
      promise(buyer, sku, quantity - cancelled);
    }
  }
  for (const { buyer, sku, unpaid } of missing.values()) if (!unpaid) promise(buyer, keys.get(sku) ?? sku, units);
  for (const { sku, unpaid } of answers.accepted.values()) if (unpaid) addTo(unpaidBySku, sku, 1);

  // Each SKU by itself, so that what one sold too many of cannot hide behind what another has left.
  const limit = sale?.perBuyerLimit ?? Number.POSITIVE_INFINITY;
  const counts = { unpaid: 0, sold: 0, oversold: 0, unsold: 0 };
  const items: NonNullable<HeatOutcome["items"]> = [];
  let totalStock = 0;
  let undersold = false;
  for (const each of opening.skus) {
    const stock = each.stock + (await changedByOthers(opening, each, answers.idPrefix));
    const forSale = Math.min(stock, each.quota ?? stock);
    const [sold, unpaid] = [unitsBySku.get(each.key) ?? 0, unpaidBySku.get(each.sku) ?? 0];
    items.push({ sku: each.sku, sold, forSale });
    totalStock += stock;
    counts.unpaid += unpaid;
    counts.sold += sold;
    counts.oversold += Math.max(0, sold - forSale);
    counts.unsold += Math.max(0, forSale - sold);
    // Units that came back, or came in, after a buyer was refused are no fault of the strategy's.
    const leftAllAlong = forSale - sold - unpaid * units - Math.max(0, stock - each.stock);
    const refused = [...(answers.refusedBuyers.get(each.sku) ?? [])];
    undersold ||= leftAllAlong >= units && refused.some((buyer) => (unitsByBuyer.get(buyer) ?? 0) + units <= limit);
  }

  const overLimit = [...unitsByBuyer.values()].filter((held) => held > limit).length;
  const storesAgree = (closing.redis ?? closing.mysql) === closing.mysql;
  const faults: [Verdict, boolean][] = [
    ["oversold", counts.oversold > 0],
    ["lost", missing.size > 0],
    ["over_limit", overLimit > 0],
    ["miscounted", strangers > 0 || closing.mysql !== totalStock - recorded || !storesAgree],
    ["undersold", undersold],
  ];
  const verdict = faults.find(([, found]) => found)?.[0] ?? "exact";
  return { verdict, ...counts, lost: missing.size, overLimit, ...(items.length > 1 && { items }) };
}

function addTo<Key>(totals: Map<Key, number>, key: Key, amount: number): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}

type JudgedOrder = Pick<typeof orders.$inferSelect, "seq" | "id" | "buyer" | "lines">;

async function* ordersSince({ db, tables, shopId, skus }: Opening): AsyncGenerator<JudgedOrder> {
  const lastSeq = Math.min(...skus.map((sku) => sku.lastSeq));
  const table = tables === "real" ? orders : trialOrders;
  for (let after: number | undefined = lastSeq; after !== undefined; ) {
    const rows: JudgedOrder[] = await db
      .select({ seq: table.seq, id: table.id, buyer: table.buyer, lines: table.lines })
      .from(table)
      .where(and(eq(table.shopId, shopId), gt(table.seq, after)))
      .orderBy(asc(table.seq))
      .limit(READ_AT_ONCE);
    yield* rows;
    after = rows[READ_AT_ONCE - 1]?.seq;
  }
}

/** In the demo shop, people may count the SKU or order it while the simulated buyers do. */
async function changedByOthers(
  opening: Opening,
  { key, lastSeq }: Opening["skus"][number],
  idPrefix: string,
): Promise<number> {
  if (opening.tables === "trial") return 0;
  const [row] = await opening.db
    .select({ change: sum(ledger.availableChange) })
    .from(ledger)
    .where(
      and(
        eq(ledger.shopId, opening.shopId),
        eq(ledger.skuKey, key),
        gt(ledger.seq, lastSeq),
        or(isNull(ledger.orderId), notLike(ledger.orderId, `${idPrefix}%`)),
      ),
    );
  return Number(row?.change ?? 0);
}
