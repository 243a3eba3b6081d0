// A shop with a long history, on a MySQL and a server that have just started: its lists, and then its hot SKU.
import { setTimeout as sleep } from "node:timers/promises";
import { PACKAGE_ROOT } from "../../lib/runtime/paths";
import { storedBytes } from "../../lib/runtime/stores/mysql";
import { MEGABYTE } from "../../lib/stock/limits";
import type { Stockade } from "../../test/stockade";
import { served, servedCheckout } from "../orders/over-http";
import { cpuMicroseconds, type Rig, residentMb, selectNumber, serve, withContext } from "../orders/rig";
import { asFigures, type Contender, type Findings, ratioOf, takeTurns } from "../orders/turns";
import { prepareLists, timeLists, timeWholeSearch } from "../pages-lists";
import { HOT_SKU } from "../pages-seed";
import { untilIdsAreKnown, WITH_METRICS } from "./id-filters";
import { STORED_SHOP, storeShop } from "./stored-shop";

const MAX_LIST_MS = 300;
/** In microseconds of CPU a second. */
const AT_REST = 50_000;
const MAX_REST_SECONDS = 20;

interface Options {
  lines: number;
  linesPerOrder: number;
  cacheMb?: number;
  lists: string | false;
  rate: boolean;
  keep?: string;
}

export async function history(
  rig: Rig,
  { lines, linesPerOrder, cacheMb, lists, rate, keep }: Options,
): Promise<Findings> {
  const { mysql } = rig;
  await storeShop(rig, { orders: Math.ceil(lines / linesPerOrder), linesPerOrder }, keep);
  const bytes = await storedBytes(mysql.folder);
  if (cacheMb) await selectNumber(mysql.url, `SET GLOBAL innodb_buffer_pool_size = ${cacheMb * MEGABYTE}`);
  const databases = { databaseUrl: mysql.url };
  const readers = await withContext(rig, databases, (context) => prepareLists(context, STORED_SHOP));
  const { apiKey } = readers.large;

  const server = await serve(rig, databases, lists === false ? ["--api-only"] : [], WITH_METRICS);
  const startMs = performance.now();
  await untilIdsAreKnown(server, apiKey);
  const figures = asFigures({
    "seconds from the start until the id filters are loaded": (performance.now() - startMs) / 1000,
    "bytes on disk per order line": bytes / lines,
    "MySQL's cache, MB": (await selectNumber(mysql.url, "SELECT @@innodb_buffer_pool_size")) / MEGABYTE,
  });
  if (lists !== false) {
    const medians = await timeLists(server.url, readers, lists);
    if (lists === "") await timeWholeSearch(server.url, readers);
    figures.push({
      what: `lists over ${MAX_LIST_MS} ms, of ${medians.length}`,
      value: medians.filter((ms) => ms >= MAX_LIST_MS).length,
    });
  }
  if (!rate) return { standings: [], figures };

  const stored = (each: Stockade): Contender =>
    resting(rig, served("long history", { apiKey, sku: HOT_SKU, status: 201 }, [each]));
  const standings = await takeTurns(rig, [
    stored(server),
    resting(rig, await servedCheckout(rig, "empty", PACKAGE_ROOT, lists === false)),
  ]);
  const [long, empty] = standings;
  await server.stop();
  const { answers, seconds } = await stored(await serve(rig, databases, ["--api-only"])).run(rig.seconds);
  const rates = asFigures({
    "rate ÷ an empty shop's": ratioOf(long, empty),
    "the same in a server's first turn, while it loads the filters": answers / seconds / empty.perSecond,
    "MySQL's resident MB at the end": residentMb(mysql.pid),
  });
  return { standings, figures: [...rates, ...figures] };
}

/** Its turn ends once MySQL has written what it put off, which would otherwise slow the rival's. */
function resting({ mysql }: Rig, contender: Contender): Contender {
  async function rest(): Promise<void> {
    for (let seconds = 0; seconds < MAX_REST_SECONDS; seconds++) {
      const before = cpuMicroseconds(mysql.pid);
      await sleep(1_000);
      if (cpuMicroseconds(mysql.pid) - before < AT_REST) return;
    }
  }
  return { ...contender, run: (seconds) => contender.run(seconds).finally(rest) };
}
