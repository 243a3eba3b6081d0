// Reads what the stores hold, in plain SQL and over HTTP.

import { createConnection } from "mysql2/promise";
import type { Databases } from "../databases";
import { callApi } from "./http";

export interface Level {
  actual: number;
  available: number;
  held: number;
}

export interface LedgerRow {
  shopId: string;
  seq: number;
  step?: number;
  kind: string;
  sku: string;
  quantity: number;
  actualChange: number;
  availableChange: number;
  actual: number;
  available: number;
  orderId: string | null;
  reference: string | null;
  /** The next two are null while the SKU is all at `main`. */
  location?: string | null;
  unitsChange?: number | null;
  waitingChange?: number | null;
  /** The bundle that these units are in, and how many whole ones the step had. */
  bundle?: string | null;
  bundles?: number | null;
  /** Not in MySQL: the checker's own row for a bundle. */
  isBundle?: boolean;
}

/** A SKU's recipe, or its limit for pre-orders, from this place in the ledger on. */
export interface Definition {
  shopId: string;
  sku: string;
  seq: number;
  parts?: Record<string, number>;
  limit?: number | "incoming";
}

interface OrderRow {
  shopId: string;
  id: string;
  status: string;
  /** JSON: [sku, quantity, shipped, returned, cancelled, sale?, {waiting?, of?}?] for each. */
  lines: string;
}

export interface Books {
  ledger: LedgerRow[];
  orders: OrderRow[];
  /** `levels` is JSON. */
  skus: ({ shopId: string; sku: string; levels?: string | null; incoming?: number; waiting?: number } & Level)[];
  amendments: { shopId: string; id: string }[];
  definitions: Definition[];
  /** What the product's own audit finds. */
  problems: unknown[];
  sales: { shopId: string; id: string; sold: number }[];
  checkouts: { id: string; outcome: string }[];
  /** For each shard with a shop, the databases that have any part of it. */
  holders: { shard: number; databases: string[] }[];
  /** These two are by `${shopId} ${sku}`, with its first code. */
  redis: Map<string, Level>;
  codes: Map<string, string[]>;
}

const SHOP = "CAST(shop_id AS CHAR) AS shopId";
const SKU = "UPPER(CAST(sku_key AS CHAR)) AS sku";

export async function select<Row>(databaseUrl: string, sql: string): Promise<Row[]> {
  const connection = await createConnection({ uri: databaseUrl, supportBigNumbers: true });
  const [rows] = await connection.query(sql).finally(() => connection.destroy());
  return rows as Row[];
}

/** From each database, the rows of the shops that it says it owns. `rest` may go on with AND. */
export async function selectOwned<Row>(
  { furtherDatabases }: Required<Databases>,
  from: string,
  rest = "",
): Promise<Row[]> {
  const reading = Object.entries(furtherDatabases).map(([name, url]) => {
    const owned = `SELECT id FROM shops JOIN shard_owners USING (shard) WHERE database_name = '${name}'`;
    return select<Row>(url, `${from} WHERE shop_id IN (${owned}) ${rest}`);
  });
  return (await Promise.all(reading)).flat();
}

async function readHolders({ furtherDatabases }: Required<Databases>): Promise<Books["holders"]> {
  const holders = new Map<number, string[]>();
  for (const [name, url] of Object.entries(furtherDatabases)) {
    const held = await select<{ shard: number }>(url, "SELECT shard FROM checkpoints UNION SELECT shard FROM shops");
    for (const { shard } of held) holders.set(shard, [...(holders.get(shard) ?? []), name]);
  }
  return [...holders].map(([shard, databases]) => ({ shard, databases }));
}

async function readDefinitions(databases: Required<Databases>): Promise<Definition[]> {
  const rows = await selectOwned<{ shopId: string; seq: number; facts: string }>(
    databases,
    `SELECT ${SHOP}, seq, facts FROM headlines`,
    "AND type = 'sku.changed' ORDER BY shop_id, seq",
  );
  return rows.map(({ facts, ...place }) => {
    const { key, parts, preorder } = JSON.parse(facts).sku;
    const recipe =
      parts && Object.fromEntries(parts.map(([part, each]: [string, number]) => [part.toUpperCase(), each]));
    return { ...place, sku: key.toUpperCase(), parts: recipe, limit: preorder?.limit };
  });
}

/** How many ledger rows there are of each kind, with those of bundles apart. */
export async function countRows(databases: Required<Databases>): Promise<Record<string, number>> {
  const kind = "CONCAT(kind, IF(bundle_key IS NULL, '', ' in a bundle'))";
  const counts: Record<string, number> = {};
  const rows = await selectOwned<{ name: string; count: number }>(
    databases,
    `SELECT ${kind} AS name, COUNT(*) AS count FROM ledger`,
    "GROUP BY name",
  );
  for (const { name, count } of rows) counts[name] = (counts[name] ?? 0) + count;
  return counts;
}

/** What the worker has yet to do: orders to expire or to settle for their checkout, and SKUs with orders to fill. */
export async function countLooseEnds(databases: Required<Databases>): Promise<number> {
  const dueSoon = `status = 'held' AND expires_at_ms < ${Date.now() + 60_000}`;
  const orders = await selectOwned(databases, "SELECT 1 FROM orders", `AND (checkout_id IS NOT NULL OR ${dueSoon})`);
  return orders.length + (await selectOwned(databases, "SELECT 1 FROM skus", "AND earmarked > 0")).length;
}

/** Call it at rest. */
export async function readBooks(
  databases: Required<Databases>,
  serverUrl: string,
  shops: { shopId: string; apiKey: string }[],
): Promise<Books> {
  const [redis, codes] = [new Map<string, Level>(), new Map<string, string[]>()];
  const problems: unknown[] = [];
  for (const { shopId, apiKey } of shops) {
    const audit = await callApi(serverUrl, apiKey, "/audit");
    problems.push(...(audit.body.problems ?? [audit]));
    const { body } = await callApi(serverUrl, apiKey, "/skus");
    for (const { code, aliases, actual, available, held } of body.items ?? []) {
      const key = `${shopId} ${code.replace(/~.*/, "")}`;
      redis.set(key, { actual, available, held });
      codes.set(key, [code, ...aliases]);
    }
  }
  return {
    redis,
    codes,
    problems,
    amendments: await selectOwned(
      databases,
      `SELECT ${SHOP}, CAST(reference AS CHAR) AS id FROM headlines`,
      "AND type = 'order.amended'",
    ),
    definitions: await readDefinitions(databases),
    ledger: await selectOwned(
      databases,
      `SELECT ${SHOP}, seq, kind, ${SKU}, quantity, actual_change AS actualChange, available_change AS availableChange,
        actual, available, CAST(order_id AS CHAR) AS orderId, CAST(reference AS CHAR) AS reference,
        CAST(location AS CHAR) AS location, units_change AS unitsChange, waiting_change AS waitingChange,
        step_seq AS step, UPPER(CAST(bundle_key AS CHAR)) AS bundle, bundles
        FROM ledger`,
      "ORDER BY shop_id, seq",
    ),
    orders: await selectOwned(databases, `SELECT ${SHOP}, CAST(id AS CHAR) AS id, status, \`lines\` FROM orders`),
    skus: await selectOwned(
      databases,
      `SELECT ${SHOP}, ${SKU}, actual, available, held, levels, incoming, waiting FROM skus`,
    ),
    sales: await selectOwned(databases, `SELECT ${SHOP}, CAST(id AS CHAR) AS id, sold FROM sales`),
    holders: await readHolders(databases),
    checkouts: await select(databases.databaseUrl, "SELECT CAST(id AS CHAR) AS id, outcome FROM checkouts"),
  };
}
