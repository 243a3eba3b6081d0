// The rows that the engine writes, and their many-row statements.
import { escape as escapeValue } from "mysql2/promise";
import type { Actor, Alert, LedgerKind, Reason } from "../../stock/ledger";
import type { OrderStatus } from "../../stock/order";

export type Row = (string | number | boolean | null | undefined)[];

export type LedgerRow = [
  shopId: number,
  seq: number,
  stepSeq: number,
  atMs: number,
  kind: LedgerKind,
  skuKey: string,
  quantity: number,
  actualChange: number,
  availableChange: number,
  actual: number,
  available: number,
  alert: Alert | null,
  actor: Actor,
  reason: Reason | null,
  note: string | null,
  orderId: string | null,
  reference: string | null,
];

export type NewOrderRow = [
  shopId: number,
  seq: number,
  id: string,
  status: OrderStatus,
  version: number,
  fingerprint: string,
  lines: string,
  steps: string,
  buyer: string | null,
  saleId: string | null,
  checkoutId: string | null,
  createdAtMs: number,
  expiresAtMs: number,
  closedAtMs: number,
];

/** Keeps a statement to a few megabytes, however long the texts that each ledger row repeats. */
const MAX_ROWS = 500;

/** As many statements as the rows need, which may be none. Rows that exist get the `updated` columns. */
export function insert(table: string, columns: string, rows: Row[], updated: string[] = []): string[] {
  const statements: string[] = [];
  for (let first = 0; first < rows.length; first += MAX_ROWS) {
    statements.push(insertStatement(table, columns, rows.slice(first, first + MAX_ROWS), updated));
  }
  return statements;
}

function insertStatement(table: string, columns: string, rows: Row[], updated: string[]): string {
  const assignments = updated.map((column) => (column.includes("=") ? column : `${column} = VALUES(${column})`));
  const onDuplicate = updated.length > 0 ? ` ON DUPLICATE KEY UPDATE ${assignments.join(", ")}` : "";
  // MySQL spends about as long on parsing a NULL as on any value, so columns that no row uses are left out.
  const names = columns.split(",");
  const used = names.map((_name, column) => rows.some((row) => row[column] !== null));
  const isUsed = (_value: unknown, column: number): boolean => used[column] === true;
  const values = escapeValue(rows.map((row) => row.filter(isUsed)));
  return `INSERT INTO ${table} (${names.filter(isUsed)}) VALUES ${values}${onDuplicate}`;
}

export function insertLedger(rows: LedgerRow[], table = "ledger"): string[] {
  const columns = `shop_id, seq, step_seq, at_ms, kind, sku_key, quantity, actual_change, available_change,
    actual, available, alert, actor, reason, note, order_id, reference`;
  return insert(table, columns, rows);
}

const ORDER_COLUMNS = `shop_id, seq, id, status, version, fingerprint, \`lines\`, steps, buyer, sale_id, checkout_id,
  created_at_ms, expires_at_ms, closed_at_ms`;

/** A plain insert, so that the unique id is the last guard against applying an order twice. */
export function insertOrders(rows: NewOrderRow[], table = "orders"): string[] {
  return insert(table, ORDER_COLUMNS, rows);
}

export function updateOrders(rows: NewOrderRow[]): string[] {
  const updated = ["status", "version", "`lines`", "steps", "checkout_id", "expires_at_ms", "closed_at_ms"];
  return insert("orders", ORDER_COLUMNS, rows, updated);
}

export interface SkuRow {
  shopId: number;
  key: string;
  actual: number;
  available: number;
  held: number;
  archived: boolean;
  version: number;
  lastSeq: number;
  /** Set where the SKU is being created, or brought back under a product. */
  created?: { code: string; name: string; productId: string; seq: number };
}

export function upsertSkus(skus: SkuRow[]): string[] {
  const columns =
    "shop_id, sku_key, actual, available, held, archived, version, last_seq, code, name, product_id, first_seq";
  const numbers = ["actual", "available", "held", "archived", "version", "last_seq"];
  const rowOf = ({ shopId, key, actual, available, held, archived, version, lastSeq, created }: SkuRow): Row => {
    const { code = "", name = "", productId = "", seq = 0 } = created ?? {};
    return [shopId, key, actual, available, held, archived, version, lastSeq, code, name, productId, seq];
  };
  return [
    ...insert("skus", columns, skus.filter((sku) => sku.created).map(rowOf), [
      ...numbers,
      "name",
      "product_id",
      "first_seq",
    ]),
    ...insert("skus", columns, skus.filter((sku) => !sku.created).map(rowOf), numbers),
  ];
}

/** Gives a product that exists already no new name. */
export function insertProducts(rows: [shopId: number, id: string, name: string][]): string[] {
  return insert("products", "shop_id, id, name", rows, ["id"]);
}
