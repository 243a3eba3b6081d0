import { or, sql } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { findLocations } from "../../db/queries/locations";
import { deliveries } from "../../db/schema/deliveries";

/** By `skuKey`: the part of a SKU's incoming units that is bound for a location that does not sell. */
export async function readUnsellableIncoming(db: Database, shopId: number): Promise<Map<string, number>> {
  const aside = (await findLocations(db, shopId)).filter(({ sells }) => !sells);
  // JSON escapes the quotes of any text, so only the destination can hold these bytes.
  const isBoundThere = aside.map(
    ({ id }) => sql`INSTR(CAST(${deliveries.record} AS BINARY), CAST(${`"to":${JSON.stringify(id)}`} AS BINARY)) > 0`,
  );
  const [rows] = await db.execute(sql`
    SELECT CAST(line.sku_key AS BINARY) AS sku, SUM(line.quantity - line.received) AS units
    FROM ${deliveries} FORCE INDEX (by_status), JSON_TABLE(${deliveries.record}, '$.lines[*]' COLUMNS (
      sku_key VARCHAR(1536) CHARACTER SET utf8mb4 PATH '$.sku',
      quantity BIGINT PATH '$.quantity',
      received BIGINT PATH '$.received'
    )) AS line
    WHERE ${deliveries.shopId} = ${shopId} AND ${deliveries.status} = 'open' AND ${or(...isBoundThere) ?? sql`FALSE`}
      AND line.quantity > line.received
    GROUP BY 1`);
  return new Map(
    (rows as unknown as { sku: Buffer; units: string }[]).map(({ sku, units }) => [`${sku}`, Number(units)]),
  );
}
