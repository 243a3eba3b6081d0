import type { PoolConnection } from "mysql2/promise";
import { IdsByShop } from "../../db/plain-mysql";
import type { RecordKindName } from "../../stock/audit";
import { fieldOf, splitField } from "../protocol/keys";
import { allowanceKind } from "./allowance";
import { appliedIdKind } from "./applied-id";
import { deliveryKind } from "./delivery";
import type { RecordModule, Records, ResidentKind } from "./kind";
import { locationsKind } from "./locations";
import { orderKind } from "./order";
import { saleKind } from "./sale";
import { skuKind } from "./sku";

/** In the order of the audit, which corrects orders and deliveries before it compares others with them. */
const BY_NAME: Record<RecordKindName, RecordModule> = {
  order: orderKind,
  delivery: deliveryKind,
  applied_id: appliedIdKind,
  sku: skuKind,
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
  const wanted = new Map<RecordModule, IdsByShop>();
  for (const field of fields) {
    const named = parseCachedField(field);
    if (!named) continue;
    const ids = wanted.get(named.kind) ?? new IdsByShop();
    ids.add(named.shop, named.id);
    wanted.set(named.kind, ids);
  }
  const records: Records<unknown> = new Map();
  for (const [kind, ids] of wanted) {
    for (const [field, record] of await kind.select(connection, ids)) {
      const [shop, id] = splitField(field);
      records.set(fieldOf(shop, `${kind.name}:${id}`), record);
    }
  }
  return records;
}
