// What a change of format needs that a migration's SQL cannot do. It runs once for each shard, under its lock.
import { format, type PoolConnection } from "mysql2/promise";
import { eachRow, run } from "../../db/driver/plain-mysql";
import { insertRows } from "../../db/driver/rows";
import { saleBuyers } from "../../db/schema/sales";
import { buyerKey } from "../../stock/records/sale";
import { inChunks } from "../../util/in-chunks";
import type { Checkpoint } from "../commit/checkpoint";
import { shardKey } from "../protocol/keys";
import type { Shard } from "../shard";

const FORMAT_1_KEYS = ["meta", "skus", "orders", "operations", "sales", "buyers", "due", "closed", "unsettled", "log"];

export async function upgradeShard(
  { redis, keyspace, number }: Shard,
  connection: PoolConnection,
  checkpoint: Checkpoint,
  shopIds: number[],
): Promise<void> {
  if (checkpoint.format > 1 || checkpoint.token === "") return;
  for (const shopId of shopIds) await mergeBuyers(connection, shopId);
  // What their log has beyond the checkpoint was never answered.
  await redis.unlink(FORMAT_1_KEYS.map((name) => shardKey(`${keyspace.installationId}:`, number, name)));
}

/** Format 1 kept an allowance for each spelling of an email address. */
async function mergeBuyers(connection: PoolConnection, shopId: number): Promise<void> {
  const spellings: (typeof saleBuyers.$inferInsert)[] = [];
  // Any other letter becomes a question mark, and so differs too.
  const select = `SELECT sale_id, buyer, units FROM sale_buyers
    WHERE shop_id = ${shopId} AND HEX(buyer) <> HEX(LOWER(TRIM(CONVERT(CONVERT(buyer USING utf8mb4) USING ascii))))`;
  await eachRow(connection, select, ([saleId, buyer, units]) => {
    if (buyerKey(`${buyer}`) !== `${buyer}`)
      spellings.push({ shopId, saleId: `${saleId}`, buyer: `${buyer}`, units: units as number });
  });
  for (const some of inChunks(spellings)) {
    const matches = some.map(({ saleId, buyer }) => format("(sale_id = ? AND buyer = ?)", [saleId, buyer]));
    await run(connection, [
      `DELETE FROM sale_buyers WHERE shop_id = ${shopId} AND (${matches.join(" OR ")})`,
      ...insertRows(
        saleBuyers,
        some.map((row) => ({ ...row, buyer: buyerKey(row.buyer) })),
        { adding: ["units"] },
      ),
    ]);
  }
}
