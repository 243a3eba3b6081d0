// Which SKU a code finds, where that need not be the one with its key. It is what the SKUs' codes and aliases come to.
import { format, type PoolConnection } from "mysql2/promise";
import { eachRow, IdsByShop, read, readByIds, run } from "../../db/driver/plain-mysql";
import { insertRows, selection } from "../../db/driver/rows";
import { skus } from "../../db/schema/catalogue";
import { skuNames } from "../../db/schema/sku-names";
import { skuKey } from "../../stock/records/sku";
import { inChunks } from "../../util/in-chunks";
import { fieldOf } from "../protocol/keys";
import type { Step } from "../protocol/log";
import type { NamePair, NameRecord } from "../protocol/packed";
import type { Books } from "../recover/books";
import { type Findings, StaleAudit } from "../recover/findings";
import { type Records, type ResidentKind, StoresDiffer, type Writer } from "./kind";

type NameRow = typeof skuNames.$inferSelect;
const ROW = selection(skuNames);
const NAMED = selection(skus, ["key", "code", "aliases"]);

export const nameKind: ResidentKind<NameRecord> = {
  name: "name",
  key: "names",
  writer,
  async select(connection, ids) {
    const found: Records<NameRecord> = new Map();
    await read(connection, readNames(ids, found));
    return found;
  },
  async *readAll(connection, shopId) {
    for (const some of inChunks([...(await readShop(connection, shopId))])) {
      yield new Map(some.map(([name, key]) => [fieldOf(shopId, name), { sku: key ?? false }]));
    }
  },
  describe: ({ sku }) => ({ sku }),
  // Only the audit reads every SKU's names.
  reconcile: async () => {},
  audit,
};

/** Undefined for a SKU that has only the code that goes with its key. */
export function namesOf({ key, code, aliases }: ReturnType<typeof NAMED.parse>): NamePair[] | undefined {
  if (!aliases && skuKey(code) === key) return undefined;
  return [code, ...(aliases ?? [])].map((text) => [skuKey(text), text]);
}

function readNames(ids: IdsByShop, into: Records<NameRecord>): Writer["stored"] {
  const select = (match: string): string => `SELECT ${ROW.sql} FROM sku_names WHERE ${match}`;
  return readByIds(ids, "name_key", select, (values) => {
    const { shopId, name, skuKey: key } = ROW.parse(values);
    into.set(fieldOf(shopId, name), { sku: key ?? false });
  });
}

async function readShop(connection: PoolConnection, shopId: number): Promise<Map<string, string | null>> {
  const names = new Map<string, string | null>();
  await eachRow(connection, `SELECT ${ROW.sql} FROM sku_names WHERE shop_id = ${shopId}`, (values) => {
    const { name, skuKey: key } = ROW.parse(values);
    names.set(name, key);
  });
  return names;
}

function upsert(rows: NameRow[]): string[] {
  return insertRows(skuNames, rows, { replacing: ["skuKey"] });
}

function writer(steps: Step[]): Writer {
  const [latest, ids] = [new Map<string, NameRecord>(), new IdsByShop()];
  const [rows, renamings] = [new Map<string, NameRow>(), [] as string[]];
  for (const { shop, names } of steps) if (names) for (const { name } of names) ids.add(shop, name);
  return {
    stored: readNames(ids, latest),
    add({ names, named }, { shopId }) {
      if (!names && !named) return;
      for (const { name, sku, before } of names ?? []) {
        const field = fieldOf(shopId, name);
        if (latest.get(field)?.sku !== before?.sku) throw new StoresDiffer(`Name ${field}`);
        latest.set(field, { sku });
        rows.set(field, { shopId, name, skuKey: sku || null });
      }
      if (!named) return;
      const [code, ...aliases] = named.names.map(([, text]) => text);
      const values = [code, aliases.length > 0 ? JSON.stringify(aliases) : null, shopId, named.key];
      renamings.push(format("UPDATE skus SET code = ?, aliases = ? WHERE shop_id = ? AND sku_key = ?", values));
    },
    statements: () => [...upsert([...rows.values()]), ...renamings],
  };
}

async function audit({ connection, shopId }: Books, findings: Findings): Promise<void> {
  const found = await readShop(connection, shopId);
  const right = new Map([...found.keys()].map((name): [string, string | null] => [name, null]));
  const plain = new Set<string>();
  await eachRow(connection, `SELECT ${NAMED.sql} FROM skus WHERE shop_id = ${shopId}`, (values) => {
    const sku = NAMED.parse(values);
    const names = namesOf(sku)?.map(([name]) => name);
    if (!names && found.has(sku.key)) plain.add(sku.key);
    for (const name of names ?? []) if (name !== sku.key || found.has(name)) right.set(name, sku.key);
    const hasGivenUpKey = names && !names.includes(sku.key) && skuKey(sku.key) === sku.key;
    if (hasGivenUpKey && !right.has(sku.key)) right.set(sku.key, null);
  });
  // Lua asks no name record about these.
  for (const key of plain) right.set(key, key);
  const fieldsOf = (key: string | null | undefined) => (key === undefined ? undefined : { sku: key ?? false });
  const fixes = [...right]
    .filter(([name, key]) => findings.compare({ record: "name", id: name }, fieldsOf(found.get(name)), fieldsOf(key)))
    .map(([name, key]) => ({ shopId, name, skuKey: key }));

  findings.onRepair(async (repair) => {
    if (fixes.length === 0) return;
    const now = await readShop(repair.connection, shopId);
    if (fixes.some(({ name }) => now.get(name) !== found.get(name))) throw new StaleAudit();
    await run(repair.connection, upsert(fixes));
  });
}
