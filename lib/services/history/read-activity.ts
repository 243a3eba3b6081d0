import { and, eq, inArray, type SQL } from "drizzle-orm";
import { listCauses, newestSeqs } from "../../db/queries/ledger/causes";
import { isAtLocation, readLedgerRows } from "../../db/queries/ledger/ledger";
import { newestStretch } from "../../db/queries/ledger/stretch";
import { type SeqRange, seqRangesOf, withinRanges } from "../../db/queries/ledger/times";
import { ledger } from "../../db/schema/ledger";
import type { Caller } from "../../engine/types";
import type { Actor } from "../../stock/records/ledger";
import type { Result } from "../../stock/results";
import { type Activity, ActivityQuery, type HistoryEntry } from "../../stock/views/activity";
import { pageOf, resumeAt, SCREEN_ROWS } from "../page";
import { markUndone } from "../undo/changes";
import { defineRead } from "../use-case";
import { historyEntries } from "./history-entries";

/** About a tenth of a second. */
export const ROWS_SEARCHED_AT_ONCE = 50_000;

/** The whole shop's ledger, newest first. Following `nextCursor` meets each matching row once. */
export const readActivity = defineRead(
  { input: ActivityQuery, role: "viewer" },
  async (
    { dbOf },
    { shop }: Pick<Caller, "shop">,
    { actor, kind, reason, location, from, to, cursor, limit = SCREEN_ROWS }: ActivityQuery & { limit?: number },
  ): Promise<Result<Activity>> => {
    const db = dbOf(shop);
    const [causes, inPeriod] = await Promise.all([
      listCauses(db, shop.id),
      seqRangesOf(db, shop.id, from ? Date.parse(from) : undefined, to ? Date.parse(to) + 1 : undefined),
    ]);
    const ranges = inPeriod.map(([first, until]): SeqRange => [first, Math.min(until, Number(cursor ?? until))]);
    let seqs: SQL | undefined = withinRanges(ledger.seq, ranges);
    let stoppedAt: number | undefined;
    if (location) {
      // No index has the location, since each would slow every order.
      const newest = await newestStretch(db, "PRIMARY", and(eq(ledger.shopId, shop.id), seqs), ROWS_SEARCHED_AT_ONCE);
      stoppedAt = newest.stoppedAt;
      seqs = and(
        newest.stretch,
        isAtLocation(location),
        actor ? eq(ledger.actor, actor as Actor) : undefined,
        kind && eq(ledger.kind, kind),
        reason && eq(ledger.reason, reason),
      );
    } else if (actor || kind || reason) {
      const wanted = causes.filter(
        (cause) =>
          (!actor || cause.actor === actor) && (!kind || cause.kind === kind) && (!reason || cause.reason === reason),
      );
      seqs = inArray(ledger.seq, await newestSeqs(db, shop.id, wanted, ranges, limit + 1));
    }
    const page = pageOf(await readLedgerRows(db, shop.id, seqs, limit + 1), limit, ({ row }) => String(row.seq));
    const entries = await historyEntries(
      db,
      shop.id,
      page.items.map(({ row }) => row),
    );
    const items = await markUndone(
      db,
      shop.id,
      page.items.map(({ sku }, at) => ({ ...(entries[at] as HistoryEntry), sku })),
    );
    return {
      ok: true,
      ...resumeAt(stoppedAt, { ...page, items }, limit),
      actors: [...new Set(causes.map((cause) => cause.actor))].sort(),
      hasDefined: causes.some((cause) => cause.kind === "define"),
    };
  },
);
