import type { PoolConnection } from "mysql2/promise";
import { all, IdsByShop, NOTHING_TO_READ, read } from "../../db/driver/plain-mysql";
import type { RecordKindName } from "../../stock/installation/audit";
import { fieldOf, splitField } from "../protocol/keys";
import { allowanceKind } from "./allowance";
import { appliedIdKind } from "./applied-id";
import { deliveryKind } from "./delivery";
import type { RecordModule, Records, ResidentKind } from "./kind";
import { locationsKind } from "./locations";
import { nameKind } from "./name";
import { orderKind } from "./order";
import { saleKind } from "./sale";
import { skuKind } from "./sku";

/** In the order of the audit, which corrects orders and deliveries before it compares others with them. */
const BY_NAME: Record<RecordKindName, RecordModule> = {
  order: orderKind,
  delivery: deliveryKind,
  applied_id: appliedIdKind,
  sku: skuKind,
  name: nameKind,
  sale: saleKind,
  allowance: allowanceKind,
  locations: locationsKind,
};

export const RECORD_MODULES: RecordModule[] = Object.values(BY_NAME);
export const RESIDENT_MODULES = RECORD_MODULES.filter((kind): kind is ResidentKind<unknown> => kind.key !== "recent");

/** What a field of `recent` or `older` names. Undefined for one that no script would write. */
export function parseCachedField(field: string): { kind: RecordModule; shop: string; id: string } | undefined {
  const [shop, rest] = splitField(field);
  const [name, id] = splitField(rest);
  const kind = RECORD_MODULES.find((each) => each.name === name);
  return kind && { kind, shop, id };
}

/** MySQL's records for some of those fields. */
export async function selectCached(connection: PoolConnection, fields: string[]): Promise<Records<unknown>> {
  const records: Records<unknown> = new Map();
  for (const [kind, ids] of idsByKind(fields)) addCached(records, kind, await kind.select(connection, ids));
  return records;
}

/** How many bytes `selectCached` would give for each. Those that are always small are left out. */
export async function measureCached(connection: PoolConnection, fields: string[]): Promise<Records<number>> {
  const kinds = [...idsByKind(fields)].map(([kind, ids]) => ({ kind, ids, own: new Map<string, number>() }));
  await read(connection, all(kinds.map(({ kind, ids, own }) => kind.sizes?.(ids, own) ?? NOTHING_TO_READ)));
  const sizes: Records<number> = new Map();
  for (const { kind, own } of kinds) addCached(sizes, kind, own);
  return sizes;
}

function idsByKind(fields: string[]): Map<RecordModule, IdsByShop> {
  const wanted = new Map<RecordModule, IdsByShop>();
  for (const field of fields) {
    const named = parseCachedField(field);
    if (!named) continue;
    const ids = wanted.get(named.kind) ?? new IdsByShop();
    ids.add(named.shop, named.id);
    wanted.set(named.kind, ids);
  }
  return wanted;
}

function addCached<Value>(into: Records<Value>, { name }: RecordModule, own: Records<Value>): void {
  for (const [field, value] of own) {
    const [shop, id] = splitField(field);
    into.set(fieldOf(shop, `${name}:${id}`), value);
  }
}
