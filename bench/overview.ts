// npx tsx bench/overview.ts FOLDER, after `npm run build`.
// Times the Overview on a production server, in a large shop against a small one. The first run fills FOLDER with
// the shops, and later runs use them again.

import { insertShop } from "../lib/db/queries/shops";
import { ledger } from "../lib/db/schema/ledger";
import { shops } from "../lib/db/schema/shops";
import { skuPace, soldBySlot, soldBySlotAndSku, soldCursors } from "../lib/db/schema/sold";
import { openContext } from "../lib/runtime/context";
import { createLog } from "../lib/runtime/log";
import { readSettings } from "../lib/runtime/settings";
import { acquireStores } from "../lib/runtime/stores/private-stores";
import { startStockade } from "../test/stockade";
import { seedHistory } from "./pages-seed";
import { compare, ownerCookie, time } from "./pages-timing";

const [SMALL, LARGE] = [100, 100_000];
/** The name of the SKU that is in every order, which only the rankings show. */
const COUNTED = ">Product 0</div>";
const CASES: [name: string, path: string, proof: string][] = [
  ["Overview", "", COUNTED],
  ["Best sellers", "/pace", COUNTED],
  ["Running out first", "/pace?ranking=runningOut", COUNTED],
];

const folder = process.argv[2];
if (!folder) throw new Error("Name a folder for the benchmark's data.");
const env = { STOCKADE_DATA_DIR: folder };
const stores = await acquireStores(readSettings(env), console.error);
const { context, close } = await openContext({ ...stores, publicUrl: "", log: createLog("error") });
const db = context.home;
const cookie = await ownerCookie(context);
if ((await db.$count(shops)) === 0) {
  console.error(`Writing ${LARGE} SKUs, as many orders, and their ledger…`);
  for (const size of [SMALL, LARGE])
    await seedHistory(context, await insertShop(context, "Shop", "real"), { orders: size, skus: size });
}
for (const table of [soldCursors, soldBySlot, soldBySlotAndSku, skuPace]) await db.delete(table);

const server = await startStockade({ DATABASE_URL: stores.databaseUrl, REDIS_URL: stores.redisUrl });
try {
  const [small, large] = [`${server.url}/shops/1`, `${server.url}/shops/2`];
  await untilCounted(small);
  const { firstMs, countedMs } = await untilCounted(large);
  const table: Record<string, object> = {};
  for (const [name, path, proof] of CASES) {
    const [inSmall, inLarge] = [await time(small + path, cookie, proof), await time(large + path, cookie, proof)];
    table[name] = compare(inSmall, inLarge);
  }
  console.table(table);
  console.log(`${await db.$count(ledger)} ledger rows; ${await db.$count(skuPace)} SKUs sold in the last week.`);
  console.log(`The large shop's first view ever took ${firstMs} ms, and had its sales after ${countedMs} ms.`);
} finally {
  await server.stop();
  await close();
  await stores.release();
}

/** Asks once a second, as the page does. */
async function untilCounted(url: string): Promise<{ firstMs: number; countedMs: number }> {
  const startMs = Date.now();
  let firstMs: number | undefined;
  for (let tries = 0; tries < 120; tries++) {
    const page = await (await fetch(url, { headers: { cookie } })).text();
    firstMs ??= Date.now() - startMs;
    if (page.includes(COUNTED)) return { firstMs, countedMs: Date.now() - startMs };
    await new Promise((resolve) => setTimeout(resolve, 1_000));
  }
  throw new Error(`${url} never showed its sales.`);
}
