import { and, gte, inArray, lt } from "drizzle-orm";
import { ledgerEntry, readLedgerRows, seqAt } from "../db/ledger";
import { listCauses, newestSeqs } from "../db/ledger-causes";
import { ledger } from "../db/schema/ledger";
import type { Caller } from "../engine/types";
import type { Activity, ActivityQuery } from "../stock/activity";
import type { Result } from "../stock/results";
import type { Context } from "./context";
import { orUnavailable } from "./or-unavailable";
import { pageOf, SCREEN_ROWS } from "./page";

/** The whole shop's ledger, newest first. Following `nextCursor` meets each matching row once. */
export function readActivity(
  context: Context,
  { shop }: Pick<Caller, "shop">,
  { actor, kind, reason, from, to, cursor, limit = SCREEN_ROWS }: ActivityQuery & { limit?: number },
): Promise<Result<Activity>> {
  const { db } = context;
  return orUnavailable<Activity>(context, async () => {
    const [causes, fromSeq, untilSeq] = await Promise.all([
      listCauses(db, shop.id),
      from ? seqAt(db, shop.id, Date.parse(from)) : undefined,
      to ? seqAt(db, shop.id, Date.parse(to) + 1) : undefined,
    ]);
    let seqs = and(
      fromSeq === undefined ? undefined : gte(ledger.seq, fromSeq),
      untilSeq === undefined ? undefined : lt(ledger.seq, untilSeq),
      cursor ? lt(ledger.seq, Number(cursor)) : undefined,
    );
    if (actor || kind || reason) {
      const wanted = causes.filter(
        (cause) =>
          (!actor || cause.actor === actor) && (!kind || cause.kind === kind) && (!reason || cause.reason === reason),
      );
      seqs = inArray(ledger.seq, await newestSeqs(db, shop.id, wanted, seqs, limit + 1));
    }
    const page = pageOf(await readLedgerRows(db, shop.id, seqs, limit + 1), limit, ({ row }) => String(row.seq));
    return {
      ok: true,
      items: page.items.map(({ row, sku }) => ({ ...ledgerEntry(row), sku })),
      nextCursor: page.nextCursor,
      actors: [...new Set(causes.map((cause) => cause.actor))].sort(),
    };
  });
}
