import { setInterval } from "node:timers/promises";
import type { Logger } from "pino";
import { createApi } from "../api/app";
import { startQueue } from "../queue/start-queue";
import type { Context } from "../services/context";
import { watchHome } from "../services/live/watch-home";
import { checkInstallation } from "../services/shards/check-installation";
import { announceDatabases } from "../services/shards/servers";
import { finishShopSteps } from "../services/shops/delete-shop";
import { deliverWebhooks } from "../services/webhooks/deliver-webhooks";
import { keepGarbageYoung, limitGarbage } from "../util/heap";
import { Cleanup } from "./cleanup";
import { openContext } from "./context";
import { openDashboard } from "./dashboard";
import { renewAddresses } from "./further-databases";
import { listen } from "./http";
import { createLog } from "./log";
import { createMetricsHandler } from "./metrics";
import { PLUGIN_PATH, servePlugin } from "./plugin-zip";
import { localUrl, type Settings } from "./settings";
import { acquireStores, type Stores } from "./stores/private-stores";
import type { Say } from "./stores/programs";

const API_PATH = /^\/(api\/v1|healthz)([/?]|$)/;
const REVIVE_EVERY_MS = 1_000;
const CHECK_HEALTH_EVERY_MS = 5_000;

export interface ServerOptions {
  /** `none` serves only the API, and needs no build of the dashboard. */
  dashboard: "built" | "dev" | "none";
  say: Say;
}

export interface RunningServer {
  url: string;
  context: Context;
  /** Answers what is in flight, then stops all that the server started. */
  close(): Promise<void>;
}

export function startServer(settings: Settings, { dashboard: mode, say }: ServerOptions): Promise<RunningServer> {
  limitGarbage("usual");
  keepGarbageYoung();
  return Cleanup.guard(async (cleanup) => {
    const log = createLog(settings.logLevel ?? "info");
    // First, so that a taken port is reported before any store has been started.
    const http = await listen(settings);
    cleanup.add(http.drain);
    const address = { host: settings.host, port: http.port };
    const url = localUrl(address);

    const stores = await acquireStores(settings, say);
    cleanup.add(stores.release);
    const { databaseUrl, redisUrl } = stores;
    const publicUrl = settings.publicUrl ?? url;
    const { furtherDatabases, redisCa, webhookAllow } = settings;
    const isMysqlPrivate = !settings.databaseUrl;
    const { context, close } = await openContext({
      databaseUrl,
      furtherDatabases,
      isMysqlPrivate,
      redisUrl,
      redisCa,
      webhookAllow,
      publicUrl,
      log,
    });
    cleanup.add(close);

    const stopping = new AbortController();
    cleanup.add(() => stopping.abort());
    const api = createApi(context, stopping.signal);
    const metrics = settings.metricsToken && createMetricsHandler(context, http.answered, settings.metricsToken);
    const dashboard = mode === "none" ? undefined : await openDashboard(context, { ...address, url }, mode === "dev");
    cleanup.add(() => dashboard?.close());

    await watchHome(context, stopping.signal);
    // A further database may have been waiting to hear that home is no copy.
    if (context.placement.sites.some(({ fault }) => fault?.reason === "mysql_other")) await context.placement.refresh();
    for (const { fault } of context.placement.sites) if (fault) say(fault.message);
    context.engine.startWorker();
    context.simulator.watch();
    const delivering = deliverWebhooks(context, stopping.signal);
    cleanup.add(() => {
      stopping.abort();
      return delivering;
    });
    if (settings.amqpUrl) cleanup.add((await startQueue(context, settings.amqpUrl)).close);
    void keepStoresRunning(stores, log, stopping.signal);
    void announceDatabases(context, stopping.signal);
    void finishShopSteps(context, stopping.signal);
    void watchHealth(context, stopping.signal);
    const ownPaths = new Map(Object.entries({ "/metrics": metrics, [PLUGIN_PATH]: servePlugin }));
    http.serve((request, response) => {
      const path = request.url ?? "";
      const handle = ownPaths.get(path) || dashboard?.handle;
      if (!handle || API_PATH.test(path)) return api(request, response);
      handle(request, response).catch((error: unknown) => {
        log.error({ err: error }, "A request failed");
        response.destroy();
      });
    });
    // Again, because requests must be answered while all of the above is still open.
    cleanup.add(http.drain);
    // Before that, so that those who wait for an event are answered at once.
    cleanup.add(() => context.feed.stop());
    return { url, context, close: cleanup.run };
  });
}

async function keepStoresRunning(stores: Stores, log: Logger, stop: AbortSignal): Promise<void> {
  for await (const _ of setInterval(REVIVE_EVERY_MS, undefined, { ref: false })) {
    if (stop.aborted) return;
    await stores
      .revive()
      .catch((error: unknown) => log.error({ err: error }, "A private store could not be restarted"));
  }
}

/** The check logs what it finds, so the log names a cause even where nobody asks for /healthz. */
async function watchHealth(context: Context, stop: AbortSignal): Promise<void> {
  for await (const _ of setInterval(CHECK_HEALTH_EVERY_MS, undefined, { ref: false })) {
    if (stop.aborted) return;
    await checkInstallation(context);
    await renewAddresses(context.placement);
  }
}
