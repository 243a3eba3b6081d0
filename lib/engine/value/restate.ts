// Makes provisional worths final: each is replayed outside any lock, and the difference is booked as of now.
import { format, type PoolConnection } from "mysql2/promise";
import { eachRow, IdsByShop, read, readRows, run, withConnection } from "../../db/driver/plain-mysql";
import { selection } from "../../db/driver/rows";
import { NotOwner } from "../../db/placement/owners";
import type { Placement } from "../../db/placement/placement";
import { stepHeaders } from "../../db/schema/ledger";
import { book, ownedOf } from "../../stock/numbers/worth";
import { groupBy } from "../../util/group-by";
import { BEGIN, COMMIT, ROLLBACK } from "../commit/checkpoint";
import { SKU_ROW } from "../records/sku-rows";
import type { ShopRef } from "../types";
import { type Ask, type Corrections, OutdatedReplay, Replay } from "./replay";
import { revalue } from "./set-costs";

const SKUS_AT_ONCE = 200;
const HEADER = selection(stepHeaders, ["seq", "facts"]);

interface Mark {
  key: string;
  isWhole: boolean;
}

/** By shop. Two at once would be right, but would do the work twice. */
const running = new WeakMap<Placement, Map<number, Promise<unknown>>>();

/** Settles each SKU of the shop that is provisional at the call. Rejects if MySQL is away; the worker then tries again. */
export function restateCosts(placement: Placement, shop: ShopRef, isWanted = (): boolean => true): Promise<void> {
  const byShop = running.get(placement) ?? new Map<number, Promise<unknown>>();
  running.set(placement, byShop);
  const work = (byShop.get(shop.id) ?? Promise.resolve()).then(() => new Restater(placement, shop, isWanted).run());
  const ended: Promise<unknown> = work
    .catch(() => {})
    .then(() => byShop.get(shop.id) === ended && byShop.delete(shop.id));
  byShop.set(shop.id, ended);
  return work;
}

class Restater {
  constructor(
    private readonly placement: Placement,
    private readonly shop: ShopRef,
    private readonly isWanted: () => boolean,
  ) {}

  async run(): Promise<void> {
    for (let afterKey = ""; ; ) {
      const marks = await this.readMarks(format("sku_key > ?", [afterKey]), this.ask);
      let corrections = await this.readCorrections(marks);
      for (let mark of marks) {
        for (let isSettled = false; !isSettled; ) {
          if (!this.isWanted()) return;
          try {
            await this.restate(mark, corrections.get(mark.key) ?? { receipts: new Map(), lastSeq: 0 });
            isSettled = true;
          } catch (error) {
            if (!(error instanceof OutdatedReplay)) throw error;
            [mark = mark] = await this.readMarks(format("sku_key = ?", [mark.key]), this.ask);
            corrections = await this.readCorrections(marks);
          }
        }
        afterKey = mark.key;
      }
      if (marks.length < SKUS_AT_ONCE) return;
    }
  }

  private readonly ask: Ask = (what) => this.onOwner((connection) => read(connection, what));

  private onOwner<Value>(work: (connection: PoolConnection, database: string) => Promise<Value>): Promise<Value> {
    return this.placement.read(this.shop.shard, ({ pool, name }) => withConnection(pool, (own) => work(own, name)));
  }

  private async readMarks(where: string, ask: Ask): Promise<Mark[]> {
    const rows = await ask(
      readRows(`SELECT sku_key, is_whole FROM restatements WHERE shop_id = ${this.shop.id} AND ${where}
        ORDER BY sku_key LIMIT ${SKUS_AT_ONCE}`),
    );
    return rows.map(([key, isWhole]) => ({ key: `${key}`, isWhole: isWhole === 1 }));
  }

  /** By `skuKey`. A receipt's last correction stands. */
  private async readCorrections(marks: Mark[]): Promise<Map<string, Corrections>> {
    const bySku = new Map<string, Corrections>();
    if (marks.length === 0) return bySku;
    const keys = IdsByShop.of(
      this.shop.id,
      marks.map(({ key }) => key),
    );
    const rows = await this.ask(
      readRows(`SELECT sku_key, mends, MAX(step_seq) FROM ledger FORCE INDEX (by_cause)
        WHERE ${keys.match("sku_key")} AND kind = 'correct' GROUP BY sku_key, mends`),
    );
    const byStep = groupBy(rows, ([, , stepSeq]) => Number(stepSeq));
    if (byStep.size === 0) return bySku;
    const select = `SELECT ${HEADER.sql} FROM headlines WHERE shop_id = ${this.shop.id} AND seq IN (${[...byStep.keys()]})`;
    for (const [key, , stepSeq] of rows) {
      const lastSeq = Math.max(bySku.get(`${key}`)?.lastSeq ?? 0, Number(stepSeq));
      bySku.set(`${key}`, { receipts: new Map(), lastSeq });
    }
    await this.onOwner((connection) =>
      eachRow(connection, select, (values) => {
        const { seq, facts } = HEADER.parse(values);
        const lines = groupBy(facts.receipt ?? [], ({ sku }) => sku);
        for (const [key, receiptSeq] of byStep.get(seq) ?? [])
          bySku.get(`${key}`)?.receipts.set(Number(receiptSeq), lines.get(`${key}`) ?? []);
      }),
    );
    return bySku;
  }

  private async restate(mark: Mark, corrections: Corrections): Promise<void> {
    const ofSku = format("shop_id = ? AND sku_key = ?", [this.shop.id, mark.key]);
    const replay = new Replay(this.shop.id, mark.key, corrections);
    await replay.start(this.ask, mark.isWhole);
    for (let isNear = false; !isNear; ) {
      if (!this.isWanted()) return;
      const [last] = await this.ask(readRows(`SELECT last_seq FROM skus WHERE ${ofSku}`));
      isNear = !last || (await replay.advance(this.ask, Number(last[0])));
    }

    await this.onOwner(async (connection, database) => {
      const ask: Ask = (what) => read(connection, what);
      const owner = `SELECT database_name FROM shard_owners WHERE shard = ${this.shop.shard} LOCK IN SHARE MODE`;
      const results = await run<unknown[][][]>(connection, [...BEGIN, owner]);
      if (`${results.at(-1)?.[0]?.[0]}` !== database) throw new NotOwner(this.shop.shard);
      // Its orders wait from here on.
      const [values] = await ask(readRows(`SELECT ${SKU_ROW.sql} FROM skus WHERE ${ofSku} FOR UPDATE`));
      const [now] = await this.readMarks(ofSku, ask);
      if (!now) return run(connection, ROLLBACK);
      if (now.isWhole !== mark.isWhole) throw new OutdatedReplay();
      const sku = values && SKU_ROW.parse(values);
      while (sku && !(await replay.advance(ask, sku.lastSeq)));
      // The two differ in their units only where the ledger has lost rows.
      const { balance, traded } = replay;
      const changes = sku
        ? [{ sku, after: book(balance, { change: ownedOf(sku) - balance.owned }).after, traded }]
        : [];
      return run(connection, [
        ...revalue(changes, "restated", "system"),
        `DELETE FROM restatements WHERE ${ofSku}`,
        ...COMMIT,
      ]);
    });
  }
}
