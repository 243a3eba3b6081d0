// npx tsx bench/pages.ts [--orders 1000000] [--only Orders], after `npm run build`.
// Times the lists of a shop in a rush: four in ten of its orders are open.
import { parseArgs } from "node:util";
import { insertShop } from "../lib/db/queries/shops";
import { serve, withContext, withRig } from "./orders/rig";
import { prepareLists, timeLists, timeWholeSearch } from "./pages-lists";
import { seedHistory } from "./pages-seed";

const { values: options } = parseArgs({
  options: { orders: { type: "string", default: "100000" }, only: { type: "string", default: "" } },
});

await withRig({ seconds: 0, rounds: 0 }, async (rig) => {
  const databases = { databaseUrl: rig.mysql.url };
  console.error(`Writing ${options.orders} orders and their ledger…`);
  const readers = await withContext(rig, databases, async (context) => {
    const large = await insertShop(context, "Large", "real");
    await seedHistory(context, large, { orders: Number(options.orders) });
    return prepareLists(context, large);
  });
  const { url } = await serve(rig, databases);
  await timeLists(url, readers, options.only);
  await timeWholeSearch(url, readers);
});
