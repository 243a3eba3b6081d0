// The other way to a past moment: each SKU's last ledger row before it.
import { escape as escapeValue } from "mysql2";
import { endOfStretch } from "../../db/queries/ledger/stretch";
import type { SeqRange } from "../../db/queries/ledger/times";
import { toMinorOrNull } from "../../stock/numbers/decimal";
import { inChunks } from "../../util/in-chunks";
import { type Snapshot, selectRows } from "./snapshot";

/** Looking a SKU up takes about as long as undoing so many rows. */
const ROWS_PER_LOOK_UP = 12;
/** Those at several locations must still be undone, and one by one, which is slower. */
const MAX_SHARE_SPREAD = 0.2;
const SEARCHES_AT_ONCE = 200;

const MOVES_UNITS = "(actual_change <> 0 OR units_change IS NOT NULL OR owned IS NOT NULL OR kind = 'lose')";
const COLUMNS = `ledger.sku_key, ledger.seq, ${MOVES_UNITS}, location IS NULL AND actual_change <> 0, actual, owned, worth`;

type Row = [
  key: Buffer,
  seq: number,
  movesUnits: number,
  isAllAtMain: number,
  actual: number,
  owned: number | null,
  worth: string | null,
];

/** Of a SKU that had no units at any other location. */
export interface LastBalance {
  seq: number;
  atMain: number;
  inTransit: number;
  /** Null without a cost, and before worth was kept. */
  worth: bigint | null;
}

const NO_ROWS: LastBalance = { seq: 0, atMain: 0, inTransit: 0, worth: null };

export class LastBalances {
  private constructor(
    private readonly snapshot: Snapshot,
    readonly untilSeq: number,
    private readonly hasTransfers: boolean,
  ) {}

  /** Undefined unless it is the cheaper way. `later` are the rows after the moment. */
  static async ifCheaper(snapshot: Snapshot, later: SeqRange[]): Promise<LastBalances | undefined> {
    const { db, shopId } = snapshot;
    const [range, other] = later;
    if (!range || other || range[1] !== Number.MAX_SAFE_INTEGER) return undefined;
    const [[count = 0, spread = 0, lastSeq = 0, transfers = 0] = []] = await selectRows<number[]>(
      snapshot,
      `SELECT COUNT(*), COUNT(levels), MAX(last_seq),
          EXISTS (SELECT 1 FROM ledger FORCE INDEX (by_cause) WHERE shop_id = ${shopId} AND kind = 'send')
        FROM skus WHERE shop_id = ${shopId}`,
    );
    const rows = count * ROWS_PER_LOOK_UP;
    if (count === 0 || spread > count * MAX_SHARE_SPREAD || lastSeq - range[0] < rows) return undefined;
    const { full } = await endOfStretch(db, shopId, range[0] - 1, rows);
    return full ? new LastBalances(snapshot, range[0], transfers === 1) : undefined;
  }

  /** `keys` are all those between two, in order. Leaves out the SKUs whose last row does not say where their units lay. */
  async read(keys: string[]): Promise<Map<string, LastBalance>> {
    const { snapshot, untilSeq } = this;
    const balances = new Map(keys.map((key) => [key, NO_ROWS]));
    const ofShop = `ledger FORCE INDEX (by_sku) WHERE shop_id = ${snapshot.shopId}`;
    const rows = await selectRows<Row>(
      snapshot,
      `SELECT ${COLUMNS} FROM (
        SELECT MAX(seq) AS seq FROM ${ofShop} AND sku_key BETWEEN ${escapeValue(keys[0])} AND ${escapeValue(keys.at(-1))}
        AND seq < ${untilSeq} GROUP BY shop_id, sku_key
      ) last STRAIGHT_JOIN ledger FORCE INDEX (PRIMARY) ON ledger.shop_id = ${snapshot.shopId} AND ledger.seq = last.seq`,
    );
    // An order's rows have no balance, so the search goes back from them.
    for (const some of inChunks(
      rows.filter(([, , movesUnits]) => !movesUnits),
      SEARCHES_AT_ONCE,
    )) {
      const searches = some.map(
        ([key, seq]) => `(SELECT ${COLUMNS} FROM ${ofShop} AND sku_key = ${escapeValue(key)} AND seq < ${seq}
          AND ${MOVES_UNITS} ORDER BY seq DESC LIMIT 1)`,
      );
      rows.push(...(await selectRows<Row>(snapshot, searches.join(" UNION ALL "))));
    }
    for (const [key, seq, movesUnits, isAllAtMain, atMain, owned, worth] of rows) {
      if (!movesUnits) continue;
      if (!isAllAtMain || (owned === null && this.hasTransfers)) balances.delete(`${key}`);
      else balances.set(`${key}`, { seq, atMain, inTransit: (owned ?? atMain) - atMain, worth: toMinorOrNull(worth) });
    }
    return balances;
  }
}
