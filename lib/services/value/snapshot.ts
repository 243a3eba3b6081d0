import { onSnapshot, plainRows } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import type { Pause } from "../../db/driver/plain-mysql";
import { endOfStretch } from "../../db/queries/ledger/stretch";
import type { SeqRange } from "../../db/queries/ledger/times";
import type { Caller } from "../../engine/types";
import { type Result, UNAVAILABLE } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { settleCosts } from "./settle-costs";

const DEADLINE_MS = 120_000;
const LEDGER_ROWS = 50_000;

/** One shop's books as of one instant. `pause` is awaited between slices. */
export interface Snapshot {
  db: Database;
  shopId: number;
  pause: Pause;
}

/** As heavy work. `atMs` is the report's last moment: without it that is now, when corrections must have been booked. */
export async function reportOn<Value extends object>(
  context: Context,
  caller: Caller,
  atMs: number | undefined,
  work: (snapshot: Snapshot) => Promise<Value>,
): Promise<Result<Value>> {
  const { shop } = caller;
  if (atMs === undefined && !(await settleCosts(context, shop, DEADLINE_MS))) return UNAVAILABLE;
  const read = (pause: Pause): Promise<Result<Value>> =>
    context.placement.read(shop.shard, ({ db }) =>
      onSnapshot(db, async (own) => ({ ok: true as const, ...(await work({ db: own, shopId: shop.id, pause })) })),
    );
  return context.heavy.run(caller, ({ pause }) => orUnavailable(context, () => read(pause), DEADLINE_MS), {
    room: "valuation",
  });
}

/** Each row as an array of the driver's own values. */
export function selectRows<Row extends unknown[]>({ db }: Pick<Snapshot, "db">, sql: string): Promise<Row[]> {
  return plainRows<Row>(db, { toSQL: () => ({ sql, params: [] }) });
}

/** The ranges' ledger rows, a slice at a time, as what follows FROM. */
export async function* ledgerSlices({ db, shopId, pause }: Snapshot, ranges: SeqRange[]): AsyncGenerator<string> {
  for (const [fromSeq, untilSeq] of ranges) {
    for (let [afterSeq, more] = [fromSeq - 1, true]; more; ) {
      await pause();
      const end = await endOfStretch(db, shopId, afterSeq, LEDGER_ROWS);
      const lastSeq = Math.min(end.lastSeq, untilSeq - 1);
      yield `ledger FORCE INDEX (PRIMARY) WHERE shop_id = ${shopId} AND seq > ${afterSeq} AND seq <= ${lastSeq}`;
      [afterSeq, more] = [lastSeq, end.full && lastSeq === end.lastSeq];
    }
  }
}
