// Compares what buyers were told with MySQL's rows. It runs none of the strategies' code, and trusts none of it.
import { and, asc, eq, gt, isNull, notLike, or, sum } from "drizzle-orm";
import type { Database } from "../db/database";
import { skus } from "../db/schema/catalogue";
import { ledger } from "../db/schema/ledger";
import { orders } from "../db/schema/orders";
import { trialOrders } from "../db/schema/simulations";
import { unpackLine } from "../stock/order";
import type { Outcome, Plan, Verdict } from "../stock/simulation";
import { skuKey } from "../stock/sku";
import type { Answers } from "./buyers";
import type { Books, StockReading } from "./types";

const READ_AT_ONCE = 2_000;

export type Judgement = Pick<Outcome, "verdict" | "unpaid" | "sold" | "oversold" | "unsold" | "lost" | "overLimit">;

/** The SKU as it stood before the first buyer. */
export interface Opening extends Books {
  key: string;
  stock: number;
  lastSeq: number;
}

export async function readOpening(db: Database, books: Books, sku: string, plannedStock: number): Promise<Opening> {
  const key = skuKey(sku);
  if (books.tables === "trial") return { ...books, key, stock: plannedStock, lastSeq: 0 };
  const [row] = await db
    .select({ stock: skus.available, lastSeq: skus.lastSeq })
    .from(skus)
    .where(and(eq(skus.shopId, books.shopId), eq(skus.key, key)));
  if (!row) throw new Error(`${sku} is not in MySQL.`);
  return { ...books, key, ...row };
}

export async function judge(
  db: Database,
  { units, sale }: Plan,
  opening: Opening,
  answers: Answers,
  closing: StockReading,
): Promise<Judgement> {
  const missing = new Map(answers.accepted);
  const unitsByBuyer = new Map<string | null, number>();
  const promise = (buyer: string | null, quantity: number): void =>
    void unitsByBuyer.set(buyer, (unitsByBuyer.get(buyer) ?? 0) + quantity);
  let recorded = 0;
  let strangers = 0;
  for await (const { id, buyer, lines } of ordersSince(db, opening)) {
    if (!id.startsWith(answers.idPrefix)) continue;
    if (!missing.delete(id)) strangers += 1;
    for (const { quantity, cancelled } of lines.map(unpackLine)) {
      recorded += quantity - cancelled;
      promise(buyer, quantity - cancelled);
    }
  }
  const lostBuyers = [...missing.values()].filter((order) => !order.unpaid).map((order) => order.buyer);
  for (const buyer of lostBuyers) promise(buyer, units);

  const stock = opening.stock + (await changedByOthers(db, opening, answers.idPrefix));
  const forSale = Math.min(stock, sale?.quota ?? stock);
  const limit = sale?.perBuyerLimit ?? Number.POSITIVE_INFINITY;
  const sold = recorded + lostBuyers.length * units;
  const counts = {
    unpaid: [...answers.accepted.values()].filter((order) => order.unpaid).length,
    sold,
    oversold: Math.max(0, sold - forSale),
    unsold: Math.max(0, forSale - sold),
    lost: missing.size,
    overLimit: [...unitsByBuyer.values()].filter((held) => held > limit).length,
  };

  // Units that came back, or came in, after a buyer was refused are no fault of the strategy's.
  const leftAllAlong = counts.unsold - counts.unpaid * units - Math.max(0, stock - opening.stock);
  const refusedWithinLimit = [...answers.refusedBuyers].some(
    (buyer) => (unitsByBuyer.get(buyer) ?? 0) + units <= limit,
  );
  const storesAgree = (closing.redis ?? closing.mysql) === closing.mysql;
  const faults: [Verdict, boolean][] = [
    ["oversold", counts.oversold > 0],
    ["lost", counts.lost > 0],
    ["over_limit", counts.overLimit > 0],
    ["miscounted", strangers > 0 || closing.mysql !== stock - recorded || !storesAgree],
    ["undersold", leftAllAlong >= units && refusedWithinLimit],
  ];
  return { verdict: faults.find(([, found]) => found)?.[0] ?? "exact", ...counts };
}

type OrderRow = Pick<typeof orders.$inferSelect, "seq" | "id" | "buyer" | "lines">;

async function* ordersSince(db: Database, { tables, shopId, lastSeq }: Opening): AsyncGenerator<OrderRow> {
  const table = tables === "real" ? orders : trialOrders;
  for (let after: number | undefined = lastSeq; after !== undefined; ) {
    const rows: OrderRow[] = await db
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
async function changedByOthers(db: Database, opening: Opening, idPrefix: string): Promise<number> {
  if (opening.tables === "trial") return 0;
  const [row] = await db
    .select({ change: sum(ledger.availableChange) })
    .from(ledger)
    .where(
      and(
        eq(ledger.shopId, opening.shopId),
        eq(ledger.skuKey, opening.key),
        gt(ledger.seq, opening.lastSeq),
        or(isNull(ledger.orderId), notLike(ledger.orderId, `${idPrefix}%`)),
      ),
    );
  return Number(row?.change ?? 0);
}
