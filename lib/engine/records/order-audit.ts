// An order is what its ledger rows come to. Each is compared with them only where the shop's totals disagree.
import type { PoolConnection } from "mysql2/promise";
import { eachRow, eachRowBySeq, IdsByShop, run } from "../../db/driver/plain-mysql";
import { selection } from "../../db/driver/rows";
import { rowsOfSteps } from "../../db/queries/orders/orders";
import { ledger } from "../../db/schema/ledger";
import { DEFAULT_HOLD_SECONDS, MAX_LINES } from "../../stock/limits";
import {
  holdsStock,
  lineIdOf,
  linesById,
  type OrderRecord,
  type OrderStatus,
  packLine,
  type StepPlace,
  type StoredLine,
  unshipped,
} from "../../stock/records/order";
import { type Books, NO_LEDGER, NO_ORDERS, ORDER_UNITS } from "../recover/books";
import { type Fields, type Findings, StaleAudit } from "../recover/findings";
import { ORDER_ROW, type OrderRow, orderRow, updateOrders } from "./order-rows";

const MOVE = selection(ledger, [
  "seq",
  "stepSeq",
  "atMs",
  "kind",
  "skuKey",
  "quantity",
  "orderId",
  "waitingChange",
  "bundleKey",
  "bundles",
]);
type OrderMove = ReturnType<typeof MOVE.parse>;

/** No request has it, so a retry of an order that was brought back is told that its id is taken. */
const LOST_FINGERPRINT = "lost";
const COMPARED_AT_ONCE = 100;

export function describeOrderFields({ lines, shipments, ...order }: OrderRecord): Fields {
  const { status, version, fingerprint, expiresAtMs, buyer, saleId, checkoutId, channel, note } = order;
  const fields: Fields = { status, version, fingerprint, expiresAtMs, buyer, saleId, checkoutId, channel, note };
  for (const { sku, of, waiting, ...numbers } of linesById(lines).values()) {
    const line = of ? `${sku} in ${of}` : sku;
    for (const [name, value] of Object.entries({ ...numbers, ...(waiting && { waiting }) }))
      fields[`${line} ${name}`] = value;
  }
  return { ...fields, shipments: shipments?.length ?? 0 };
}

/** Gives whether any order is wrong. */
export async function auditOrders(books: Books, findings: Findings): Promise<boolean> {
  if (await totalsAgree(books)) return false;
  const rights: OrderRow[] = [];
  const found = new Map<string, number>();
  const check = (stored: OrderRow | undefined, right: OrderRow): void => {
    const comparable = (row: OrderRow): Fields => describeOrderFields({ ...row, version: 0, shipments: null });
    if (!findings.compare({ record: "order", id: right.id }, stored && comparable(stored), comparable(right))) return;
    if (stored) {
      books.orders.add(stored, -1);
      found.set(stored.id, stored.version);
    }
    books.orders.add(right, 1);
    rights.push(right);
  };

  for await (const page of orderPages(books)) {
    const moves = await readMoves(books.connection, page);
    for (const stored of page) {
      const own = moves.get(stored.id) ?? [];
      // Where the ledger has lost a step, the order is the better source.
      const isWhole = stored.steps.every(
        (step) => typeof step !== "number" || own.some(({ stepSeq }) => stepSeq === step),
      );
      if (own.length > 0 && isWhole) check(stored, replay(books.shopId, own, stored));
    }
  }
  for (const own of (await readOrphanedMoves(books)).values()) check(undefined, replay(books.shopId, own));

  findings.onRepair(async ({ connection, shopId }) => {
    if (rights.length === 0) return;
    const ids = IdsByShop.of(
      shopId,
      rights.map(({ id }) => id),
    );
    await eachRow(connection, `SELECT id, version FROM orders WHERE ${ids.match("id")}`, ([id, version]) => {
      if (found.get(`${id}`) !== version) throw new StaleAudit();
    });
    await run(connection, updateOrders(rights));
  });
  return rights.length > 0;
}

async function totalsAgree({ connection, shopId, ledger, orders }: Books): Promise<boolean> {
  const stored = new Map<string, unknown[]>();
  const select = `SELECT sku_key, held, earmarked FROM skus WHERE shop_id = ${shopId} AND (held <> 0 OR earmarked <> 0)`;
  await eachRow(connection, select, ([key, ...units]) => stored.set(`${key}`, units));
  return [...ledger.keys(), ...orders.skus.keys()].every((key) => {
    const [rows, lines] = [ledger.get(key) ?? NO_LEDGER, orders.skus.get(key) ?? NO_ORDERS];
    const [held = 0, earmarked = 0] = stored.get(key)?.map(Number) ?? [];
    const isSame = (["shipped", "returned", "cancelled", "waiting"] as const).every(
      (field) => rows[field] === lines[field],
    );
    return isSame && rows.actual - rows.available - earmarked === lines.pending && held === lines.held;
  });
}

async function* orderPages({ connection, shopId }: Books): AsyncGenerator<OrderRow[]> {
  for (let afterSeq = 0; ; ) {
    const [rows] = await run<[unknown[][]]>(connection, [
      `SELECT ${ORDER_ROW.sql} FROM orders WHERE shop_id = ${shopId} AND seq > ${afterSeq} ORDER BY seq LIMIT ${COMPARED_AT_ONCE}`,
    ]);
    const page = rows.map((row) => ORDER_ROW.parse(row));
    const last = page.at(-1);
    if (!last) return;
    yield page;
    afterSeq = last.seq;
  }
}

function collect(byOrder: Map<string, OrderMove[]>, move: OrderMove): void {
  const own = byOrder.get(move.orderId ?? "");
  if (own) own.push(move);
  else byOrder.set(move.orderId ?? "", [move]);
}

/** An order that has lost lines has longer steps than it says, so each is read with `beyond` more rows. */
async function readMoves(connection: PoolConnection, page: OrderRow[], beyond = 1): Promise<Map<string, OrderMove[]>> {
  const byOrder = new Map<string, OrderMove[]>();
  const widened = page.map((order) => ({
    ...order,
    steps: order.steps.map(
      (step): StepPlace => (typeof step === "number" ? [step, step + order.lines.length - 1 + beyond] : step),
    ),
  }));
  const select = `SELECT ${MOVE.sql} FROM ledger FORCE INDEX (PRIMARY) WHERE ${rowsOfSteps(widened)} ORDER BY seq`;
  await eachRow(connection, select, (row) => collect(byOrder, MOVE.parse(row)));
  const isCut = ({ id, steps, lines }: OrderRow): boolean | undefined =>
    byOrder.get(id)?.some(({ seq, stepSeq }) => seq - stepSeq >= lines.length && steps.includes(stepSeq));
  return beyond === 1 && page.some(isCut) ? readMoves(connection, page, MAX_LINES) : byOrder;
}

/** The rows of orders that have been deleted. */
async function readOrphanedMoves({ connection, shopId }: Books): Promise<Map<string, OrderMove[]>> {
  const byOrder = new Map<string, OrderMove[]>();
  const isOrphan = `order_id IS NOT NULL AND NOT EXISTS (
    SELECT 1 FROM orders FORCE INDEX (by_id) WHERE orders.shop_id = ledger.shop_id AND id = order_id)`;
  await eachRowBySeq(connection, { table: "ledger", shopId, columns: `${isOrphan}, ${MOVE.sql}` }, (row) => {
    if (row[1]) collect(byOrder, MOVE.parse(row, 2));
  });
  return new Map([...byOrder].filter(([, [first]]) => first?.kind === "reserve"));
}

/** Puts a row of a bundle's own before those of its parts. Its returns follow from theirs. */
function withBundles(moves: OrderMove[]): (OrderMove & { isBundle?: true })[] {
  const seen = new Set<string>();
  return moves.flatMap((move) => {
    const { stepSeq, kind, bundleKey, bundles } = move;
    const id = `${stepSeq} ${kind} ${bundleKey}`;
    if (bundleKey === null || bundles === null || kind === "return" || kind === "unreturn" || seen.has(id)) return move;
    seen.add(id);
    return [
      { ...move, skuKey: bundleKey, quantity: bundles, bundleKey: null, waitingChange: null, isBundle: true },
      move,
    ];
  });
}

/** The ledger has no buyers or sales, so an order that was deleted comes back without them. */
function replay(shopId: number, moves: OrderMove[], stored?: OrderRow): OrderRow {
  const storedLines = linesById(stored?.lines ?? []);
  const lines = new Map<string, StoredLine>();
  const [steps, dropped] = [new Map<number, StepPlace>(), new Map<string, number>()];
  let [status, lapsedStep] = ["held" as OrderStatus, 0];
  for (const { seq, stepSeq, kind, skuKey: sku, quantity, isBundle, ...move } of withBundles(moves)) {
    const of = move.bundleKey ?? undefined;
    const id = lineIdOf({ sku, of });
    const { sale, waiting } = storedLines.get(id) ?? {};
    const about = { sale, waiting: waiting === undefined ? undefined : 0, ...(isBundle && { isBundle }), of };
    const line = lines.get(id) ?? { sku, quantity: 0, shipped: 0, returned: 0, cancelled: 0, ...about };
    lines.set(id, line);
    steps.set(stepSeq, [stepSeq, seq]);
    if (move.waitingChange) line.waiting = (line.waiting ?? 0) + move.waitingChange;
    if (kind === "reserve" && status === "expired") [status, lapsedStep] = ["held", stepSeq];
    if (kind === "reserve" && isBundle) for (const part of lines.values()) if (part.of === sku) part.per = 0;
    if (kind === "reserve" && move.bundles && of) line.per = quantity / move.bundles;
    const [field, sign = 0] = ORDER_UNITS[kind] ?? [];
    // An order that is held again reserves what it had wanted before, too.
    if (kind === "reserve") line.quantity += quantity - (stepSeq === lapsedStep ? unshipped(line) : 0);
    else if (field) line[field] += sign * quantity;
    else if (kind === "pay" || kind === "expire") status = kind === "pay" ? "paid" : "expired";
    if (isBundle && kind === "cancel") dropped.set(`${stepSeq} ${sku}`, quantity);
    if (isBundle && kind === "reserve") {
      // One that is given up and taken in the same step has only changed its parts.
      const kept = Math.min(dropped.get(`${stepSeq} ${sku}`) ?? 0, quantity);
      [line.quantity, line.cancelled] = [line.quantity - kept, line.cancelled - kept];
    }
  }
  const all = [...lines.values()];
  if (all.every((line) => unshipped(line) === 0))
    status = all.some(({ shipped }) => shipped > 0) ? "shipped" : "cancelled";

  const [first, last] = [moves[0], moves.at(-1)] as [OrderMove, OrderMove];
  const absent = { buyer: null, saleId: null, checkoutId: null, channel: null, note: null, shipments: null };
  const lost = {
    ...absent,
    status,
    version: steps.size,
    fingerprint: LOST_FINGERPRINT,
    createdAtMs: first.atMs,
    expiresAtMs: 0,
    lines: [],
  };
  const base = stored ?? orderRow(shopId, first.stepSeq, first.orderId ?? "", lost, [...steps.values()]);
  const hasHold = status === "held" || status === "expired";
  return {
    ...base,
    status,
    version: base.version + 1,
    lines: all.map(packLine),
    expiresAtMs: hasHold ? base.expiresAtMs || last.atMs + DEFAULT_HOLD_SECONDS * 1000 : 0,
    closedAtMs: holdsStock(status) ? 0 : base.closedAtMs || last.atMs,
  };
}
