// A shop's locations are one record, under the id "all". A shop that has never changed them has none.
import type { PoolConnection } from "mysql2/promise";
import { eachRow, NOTHING_TO_READ, type Read, read, run } from "../../db/driver/plain-mysql";
import { insertRows, selection } from "../../db/driver/rows";
import { shopLocations } from "../../db/schema/locations";
import type { DeliveryRecord } from "../../stock/records/delivery";
import { FIRST_LOCATIONS, type StoredLocation } from "../../stock/records/location";
import { fieldOf } from "../protocol/keys";
import type { Step } from "../protocol/log";
import type { LocationsRecord } from "../protocol/packed";
import type { Books } from "../recover/books";
import { type Fields, type Findings, StaleAudit } from "../recover/findings";
import { type Records, type ResidentKind, StoresDiffer, type Writer } from "./kind";

const ROW = selection(shopLocations);
const ID = "all";

export const locationsKind: ResidentKind<LocationsRecord> = {
  name: "locations",
  key: "locations",
  writer,
  select: (connection, ids) =>
    readRecords(
      connection,
      [...ids].map(([shop]) => Number(shop)),
    ),
  async *readAll(connection, shopId) {
    const records = await readRecords(connection, [shopId]);
    for (const record of records.values()) record.uses = await countUses(connection, shopId);
    if (records.size > 0) yield records;
  },
  describe: ({ version, list }) => ({ version, ...describeList(list) }),
  // Only the ledger's sums show an edit.
  reconcile: async () => {},
  audit,
};

function selectRecords(shopIds: number[], into: Records<LocationsRecord>): Read<void> {
  if (shopIds.length === 0) return NOTHING_TO_READ;
  return {
    statements: [`SELECT ${ROW.sql} FROM shop_locations WHERE shop_id IN (${shopIds})`],
    parse([rows]) {
      for (const { shopId, ...record } of (rows as unknown[][]).map((row) => ROW.parse(row)))
        into.set(fieldOf(shopId, ID), record);
    },
  };
}

async function readRecords(connection: PoolConnection, shopIds: number[]): Promise<Records<LocationsRecord>> {
  const records: Records<LocationsRecord> = new Map();
  await read(connection, selectRecords(shopIds, records));
  return records;
}

export async function readLocations(connection: PoolConnection, shopId: number): Promise<LocationsRecord> {
  return (await readRecords(connection, [shopId])).get(fieldOf(shopId, ID)) ?? { version: 0, list: FIRST_LOCATIONS };
}

async function countUses(connection: PoolConnection, shopId: number): Promise<Record<string, number>> {
  const uses = new Map<string, number>();
  const count = (ids: (string | undefined)[]): void => {
    for (const id of ids) if (id) uses.set(id, (uses.get(id) ?? 0) + 1);
  };
  await eachRow(connection, `SELECT levels FROM skus WHERE shop_id = ${shopId} AND levels IS NOT NULL`, ([levels]) =>
    count(Object.keys(JSON.parse(`${levels}`))),
  );
  await eachRow(
    connection,
    `SELECT record FROM deliveries WHERE shop_id = ${shopId} AND status = 'open'`,
    ([record]) => {
      const { to, from }: DeliveryRecord = JSON.parse(`${record}`);
      count([to, from]);
    },
  );
  return Object.fromEntries(uses);
}

function describeList(list: StoredLocation[]): Fields {
  return Object.fromEntries(
    list.flatMap(({ id, name, sells, deleted = false }) => [
      [`${id} name`, name],
      [`${id} sells`, sells],
      [`${id} deleted`, deleted],
    ]),
  );
}

function upsert(rows: (typeof shopLocations.$inferInsert)[]): string[] {
  return insertRows(shopLocations, rows, { replacing: ["version", "list"] });
}

function writer(steps: Step[]): Writer {
  const latest: Records<LocationsRecord> = new Map();
  const rows = new Map<number, typeof shopLocations.$inferInsert>();
  const touched = steps.filter(({ locations, moves }) => locations || moves.some(({ level }) => level));
  return {
    stored: selectRecords([...new Set(touched.map(({ shop }) => Number(shop)))], latest),
    add({ locations, moves }, { shopId }) {
      if (touched.length === 0) return;
      const { version = 0, list = FIRST_LOCATIONS } = latest.get(fieldOf(shopId, ID)) ?? {};
      // Or a location that was edited in Redis could put its damaged goods on sale.
      const sellsAsStored = moves.every(
        ({ level }) => !level || list.find(({ id }) => id === level.location)?.sells === level.sells,
      );
      if (!sellsAsStored || (locations && locations.version !== version + 1))
        throw new StoresDiffer(`Locations of shop ${shopId}`);
      if (!locations) return;
      latest.set(fieldOf(shopId, ID), locations);
      rows.set(shopId, { shopId, version: locations.version, list: locations.list });
    },
    statements: () => upsert([...rows.values()]),
  };
}

/** The ledger tells whether each location that it names sells, and whether it has units. */
async function audit({ connection, shopId, units, locations }: Books, findings: Findings): Promise<void> {
  const found = await readLocations(connection, shopId);
  const stocked = units.stocked();
  const lost = [...locations.keys()].filter((id) => !found.list.some((location) => location.id === id));
  const list = [...found.list, ...lost.map((id): StoredLocation => ({ id, name: id, sells: true, deleted: true }))]
    .map((each) => ({
      ...each,
      sells: locations.get(each.id) ?? each.sells,
      deleted: stocked.has(each.id) ? undefined : each.deleted,
    }))
    .sort((a, b) => Number(a.deleted ?? false) - Number(b.deleted ?? false));
  if (!findings.compare({ record: "locations", id: ID }, describeList(found.list), describeList(list))) return;

  findings.onRepair(async (repair) => {
    if ((await readLocations(repair.connection, shopId)).version !== found.version) throw new StaleAudit();
    await run(repair.connection, upsert([{ shopId, version: found.version + 1, list }]));
  });
}
