// The units that count against one buyer's limit in one sale. Its id is the sale's and the `buyerKey`, on two lines.
import { format } from "mysql2/promise";
import { eachRow, IdsByShop, NOTHING_TO_READ, type Read, read, run } from "../../db/driver/plain-mysql";
import { insertRows } from "../../db/driver/rows";
import { saleBuyers } from "../../db/schema/sales";
import { buyerKey } from "../../stock/records/sale";
import { fieldOf } from "../protocol/keys";
import type { Step } from "../protocol/log";
import type { Books } from "../recover/books";
import type { Findings } from "../recover/findings";
import { type CachedKind, type Records, StoresDiffer, type Writer } from "./kind";

type AllowanceRow = typeof saleBuyers.$inferInsert;

export const allowanceKind: CachedKind<number> = {
  name: "allowance",
  key: "recent",
  writer,
  async select(connection, ids) {
    const found: Records<number> = new Map();
    await read(connection, readAllowances(ids, found));
    return found;
  },
  describe: (units) => ({ units }),
  audit,
};

function rowOf(shopId: number, id: string, units: number): AllowanceRow {
  const [saleId = "", buyer = ""] = id.split("\n");
  return { shopId, saleId, buyer, units };
}

function readAllowances(ids: IdsByShop, into: Records<number>): Read<void> {
  if (ids.isEmpty) return NOTHING_TO_READ;
  const matches = [...ids].map(([shop, id]) => {
    const { shopId, saleId, buyer } = rowOf(Number(shop), id, 0);
    return format("(shop_id = ? AND sale_id = ? AND buyer = ?)", [shopId, saleId, buyer]);
  });
  return {
    statements: [
      `SELECT shop_id, sale_id, buyer, units FROM sale_buyers FORCE INDEX (PRIMARY) WHERE ${matches.join(" OR ")}`,
    ],
    parse([rows]) {
      for (const [shop, sale, buyer, units] of rows as [number, Buffer, Buffer, number][]) {
        into.set(fieldOf(shop, `${sale}\n${buyer}`), units);
      }
    },
  };
}

function writer(steps: Step[]): Writer {
  const stored: Records<number> = new Map();
  const [added, changed] = [new Map<string, AllowanceRow>(), new Map<string, AllowanceRow>()];
  // A new buyer has nothing to read: the primary key guards them.
  const ids = new IdsByShop();
  for (const { shop, order, counts = [] } of steps) {
    for (const { sale, allowance } of counts) {
      if (typeof allowance === "number") ids.add(shop, `${sale}\n${buyerKey(order?.buyer ?? "")}`);
    }
  }
  return {
    stored: readAllowances(ids, stored),
    add({ order, counts = [] }, { shopId }) {
      for (const { sale: saleId, soldChange, allowance } of counts) {
        if (allowance === undefined) continue;
        const buyer = buyerKey(order?.buyer ?? "");
        const field = fieldOf(shopId, `${saleId}\n${buyer}`);
        const earlier = added.get(field) ?? changed.get(field);
        if ((earlier?.units ?? stored.get(field) ?? false) !== allowance) throw new StoresDiffer(`Allowance ${field}`);
        const rows = allowance === false || added.has(field) ? added : changed;
        rows.set(field, { shopId, saleId, buyer, units: Math.max((allowance || 0) + soldChange, 0) });
      }
    },
    statements: () => [
      ...insertRows(saleBuyers, [...added.values()]),
      ...insertRows(saleBuyers, [...changed.values()], { replacing: ["units"] }),
    ],
  };
}

async function audit({ connection, shopId, orders }: Books, findings: Findings): Promise<void> {
  const changes: AllowanceRow[] = [];
  for (const [saleId, ordered] of orders.allowances) {
    const check = (buyer: string, found: number, right: number): void => {
      const isWrong = findings.compare(
        { record: "allowance", id: `${saleId}\n${buyer}` },
        { units: found },
        { units: right },
      );
      if (isWrong) changes.push({ shopId, saleId, buyer, units: right - found });
    };
    const select = format("SELECT buyer, units FROM sale_buyers WHERE shop_id = ? AND sale_id = ?", [shopId, saleId]);
    await eachRow(connection, select, ([buyer, units]) => {
      check(`${buyer}`, units as number, ordered.get(`${buyer}`) ?? 0);
      ordered.delete(`${buyer}`);
    });
    for (const [buyer, units] of ordered) check(buyer, 0, units);
  }
  findings.onRepair(
    async (repair) => void (await run(repair.connection, insertRows(saleBuyers, changes, { adding: ["units"] }))),
  );
}
