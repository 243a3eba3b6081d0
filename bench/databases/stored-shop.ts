// A shop with a long history, seeded once and then copied for each run.
import { existsSync } from "node:fs";
import { cp, rename, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { insertShop } from "../../lib/db/queries/shops";
import { requireRoom } from "../../lib/runtime/stores/daemon";
import { MEGABYTE } from "../../lib/stock/limits";
import { type Rig, withContext } from "../orders/rig";
import { countSales } from "../pages-lists";
import { type History, seedHistory } from "../pages-seed";

/** The first of a new installation. */
export const STORED_SHOP = { id: 1, shard: 0 };

const BYTES_PER_LINE = 1_500;
const OPEN_SHARE = 0.004;
/** Each line is reserved, paid and shipped, and now and then somebody counts a SKU. */
const [STEPS, EDITS_PER_ORDER] = [3, 0.05];
/** They last until the restart that follows. */
const WHILE_SEEDING = ["SET GLOBAL innodb_buffer_pool_size = 2 << 30", "ALTER INSTANCE DISABLE INNODB REDO_LOG"];

type Size = Required<Pick<History, "orders" | "linesPerOrder">>;

/** Leaves the rig's MySQL just started, with the shop in the database of its `url`. */
export async function storeShop(rig: Rig, size: Size, keep: string | undefined): Promise<void> {
  const { mysql } = rig;
  const kept = keep && join(keep, `${size.orders}-orders-of-${size.linesPerOrder}`);
  await requireRoom(mysql.folder, (2 * size.orders * size.linesPerOrder * BYTES_PER_LINE) / MEGABYTE);
  const isKept = kept && existsSync(kept);
  if (!isKept) await seed(rig, size);
  await mysql.stop();
  if (kept) await (isKept ? copyFolder(kept, mysql.folder) : copyFolder(mysql.folder, kept));
  await mysql.start();
}

async function seed(rig: Rig, size: Size): Promise<void> {
  console.error(`Writing ${size.orders} orders and their ledger…`);
  await withContext(rig, { databaseUrl: rig.mysql.url }, async (context) => {
    for (const statement of WHILE_SEEDING) await context.home.$client.query(statement);
    const shop = await insertShop(context, "Large", "real");
    await seedHistory(context, shop, {
      ...size,
      ledgerRowsPerOrder: size.linesPerOrder * STEPS + EDITS_PER_ORDER,
      days: 365,
      inRush: Math.ceil(size.orders * OPEN_SHARE),
    });
    await countSales(context, shop);
    await context.home.$client.query("ALTER INSTANCE ENABLE INNODB REDO_LOG");
  });
}

/** Renamed into place, so that a run that is cut short leaves no half of a seed. */
async function copyFolder(from: string, to: string): Promise<void> {
  await rm(to, { recursive: true, force: true });
  await cp(from, `${to}.new`, { recursive: true, filter: (path) => !basename(path).startsWith("binlog.") });
  await rename(`${to}.new`, to);
}
