// Units that were booked in by mistake may have been given to orders that waited. A mend has those orders wait again.
import type { Database } from "../../db/driver/database";
import { findFilledSince, type QueuedLine } from "../../db/queries/fills";
import { resolveKeys } from "../../db/queries/sku-names";
import { findSkuRows } from "../../db/queries/skus";
import type { QueueChange } from "../../engine/protocol/wire";
import type { Caller } from "../../engine/types";
import { ordersOfTurn } from "../../engine/worker/filling";
import type { LineProblem, Refusal, Result } from "../../stock/results";
import { sumOf } from "../../util/sum-of";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";

/** While the worker or another mend keeps changing the queues. */
const MAX_TRIES = 20;

interface Plan {
  seen: QueueChange["lines"];
  lines: QueuedLine[];
}

/**
 * Runs `mend` of the step at `stepSeq`. Where it lacks only units that orders were given since that step, those orders
 * wait again, the newest first, and it runs again. Otherwise its refusal stands, and nothing has moved.
 */
export async function withOrdersWaitingAgain<Value>(
  context: Context,
  caller: Caller,
  stepSeq: number,
  mend: () => Promise<Result<Value>>,
): Promise<Result<Value>> {
  for (let tries = 1; ; tries++) {
    const result = await mend();
    if (result.ok || result.code !== "below_pending" || tries > MAX_TRIES) return result;
    const plan = await orUnavailable(context, () =>
      planFor(context.dbOf(caller.shop), caller.shop.id, stepSeq, result),
    );
    const done = plan.ok ? await unfill(context, caller, plan) : plan;
    if (!done.ok) return done;
  }
}

async function planFor(
  db: Database,
  shopId: number,
  stepSeq: number,
  refusal: Refusal & { lines: LineProblem[] },
): Promise<Result<Plan>> {
  const problems = refusal.lines.filter((line) => line.code === "below_pending");
  if (problems.length < refusal.lines.length) return refusal;
  const keyOf = await resolveKeys(
    db,
    shopId,
    problems.map(({ sku }) => sku),
  );
  const short = new Map(problems.map(({ sku, pending, requested }) => [keyOf(sku), pending - requested]));
  const seen = (await findSkuRows(db, shopId, [...short.keys()])).map(({ key, version }) => ({
    sku: key,
    seen: version,
  }));
  const lines = (await findFilledSince(db, shopId, [...short.keys()], stepSeq)).flatMap((line) => {
    const quantity = Math.min(line.quantity, short.get(line.sku) ?? 0);
    short.set(line.sku, (short.get(line.sku) ?? 0) - quantity);
    return quantity > 0 ? { ...line, quantity } : [];
  });
  return sumOf([...short.values()], (units) => units) > 0 ? refusal : { ok: true, seen, lines };
}

/** Stops early where a queue has changed. The first turn keeps the worker off, so later ones need no new read. */
async function unfill({ engine }: Context, caller: Caller, { seen, lines }: Plan): Promise<Result> {
  const versions = new Map(seen.map((line) => [line.sku, line.seen]));
  for (let left = lines; left.length > 0; ) {
    const orders = ordersOfTurn(left);
    const asked = orders.flatMap((order) => order.lines);
    const keys = [...new Set(asked.map(({ sku }) => sku))];
    const done = await engine.unfill(caller, {
      orders,
      lines: keys.map((sku) => ({ sku, seen: versions.get(sku) ?? 0 })),
    });
    if (!done.ok || done.units < sumOf(asked, ({ quantity }) => quantity)) return done;
    for (const key of keys) versions.set(key, Number.MAX_SAFE_INTEGER);
    left = left.slice(asked.length);
  }
  return { ok: true };
}
