import { openContext } from "../runtime/context";
import { createLog } from "../runtime/log";
import { localUrl, readSettings, type Settings } from "../runtime/settings";
import { acquireStores, type Stores } from "../runtime/stores/private-stores";
import type { Context } from "../services/context";
import { say } from "./output";
import { stopped, stopSignal } from "./stop-signal";

/**
 * Runs `work` on the installation's stores, whether or not its server is running. What it throws is printed as one
 * sentence. On Ctrl-C `stop` aborts, and the stores close once the engine has finished what is in flight.
 */
export function withContext<T>(work: (context: Context, stop: AbortSignal) => Promise<T>): Promise<T> {
  return withStores(async ({ databaseUrl, redisUrl }, settings, stop) => {
    const { context, close } = await openContext({
      databaseUrl,
      furtherDatabases: settings.furtherDatabases,
      isMysqlPrivate: !settings.databaseUrl,
      redisUrl,
      redisCa: settings.redisCa,
      publicUrl: settings.publicUrl ?? localUrl(settings),
      log: createLog(settings.logLevel ?? "error"),
    });
    try {
      const interrupted = stopped(stop).then(() =>
        Promise.reject(new Error("Stopped before the command had finished.")),
      );
      return await (stop.aborted ? interrupted : Promise.race([work(context, stop), interrupted]));
    } finally {
      await close();
    }
  });
}

/** For work on the stores themselves: nothing is connected or migrated. */
export async function withStores<T>(
  work: (stores: Stores, settings: Settings, stop: AbortSignal) => Promise<T>,
): Promise<T> {
  const settings = readSettings();
  const stop = stopSignal();
  const stores = await acquireStores(settings, say);
  try {
    return await work(stores, settings, stop);
  } finally {
    await stores.release();
  }
}
