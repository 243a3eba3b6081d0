import type { Database } from "../../db/driver/database";
import { searchOrders } from "../../db/queries/orders/search";
import { resolveKey } from "../../db/queries/sku-names";
import type { Caller } from "../../engine/types";
import { inStock, linesBySku } from "../../stock/records/order";
import type { LineProblem, Refusal } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";

const MAX_SKUS = 10;
const MAX_ORDERS = 20;

/** Names the orders that a refused mend would have left short. The refusal stands without them if MySQL is away. */
export async function withShortOrders(context: Context, { shop }: Caller, refusal: Refusal): Promise<Refusal> {
  if (!("lines" in refusal) || !refusal.lines) return refusal;
  const problems = refusal.lines;
  const named = await orUnavailable<{ lines: LineProblem[] }>(context, async () => ({
    ok: true,
    lines: await nameShortOrders(context.dbOf(shop), shop.id, problems),
  }));
  return named.ok ? { ...refusal, lines: named.lines } : refusal;
}

/** The oldest orders would be packed first, so it is the newest that go short. */
export async function nameShortOrders(db: Database, shopId: number, problems: LineProblem[]): Promise<LineProblem[]> {
  const named: LineProblem[] = [];
  let searches = 0;
  for (const problem of problems) {
    if (problem.code !== "below_pending" || problem.pending === 0 || searches++ >= MAX_SKUS) {
      named.push(problem);
      continue;
    }
    const key = await resolveKey(db, shopId, problem.sku);
    const { rows } = await searchOrders(db, shopId, { status: "open", sku: problem.sku, sort: "newest" }, MAX_ORDERS);
    let short = problem.pending - problem.requested;
    const orders = rows.filter(({ lines }) => {
      const [isShort, line] = [short > 0, linesBySku(lines).get(key)];
      short -= line ? inStock(line) : 0;
      return isShort;
    });
    named.push({ ...problem, orders: orders.map(({ id }) => id) });
  }
  return named;
}
