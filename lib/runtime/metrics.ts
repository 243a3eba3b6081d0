import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { Counter, collectDefaultMetrics, Gauge, Registry } from "prom-client";
import type { EngineCounters } from "../engine/types";
import type { Context } from "../services/context";
import { checkInstallation } from "../services/shards/check-installation";
import { HEALTH_CAUSES } from "../stock/installation/health";

const ENGINE_TOTALS: [name: string, help: string, read: (counters: EngineCounters) => number][] = [
  ["script_calls", "Lua script calls", (counters) => counters.scriptCalls],
  ["look_ups", "Batched look-ups in MySQL", (counters) => counters.lookUps],
  ["flushes", "Batches of a shard that were committed to MySQL", (counters) => counters.flushes],
  ["flushed_operations", "Operations written to MySQL", (counters) => counters.flushedOperations],
  ["flush_seconds", "Time spent in flushes", (counters) => counters.flushMs / 1000],
  ["rebuilds", "Reloads of a Redis shard from MySQL", (counters) => counters.rebuilds],
  ["unavailable", "Engine calls answered as unavailable", (counters) => counters.unavailable],
];

/** Answers a Prometheus scrape that bears `token`. Totals are copied when asked for, so orders pay nothing for them. */
export function createMetricsHandler(
  context: Context,
  answered: Map<number, number>,
  token: string,
): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  const processMetrics = new Registry();
  collectDefaultMetrics({ register: processMetrics });
  const expected = digest(`Bearer ${token}`);

  return async (request, response) => {
    if (!timingSafeEqual(digest(request.headers.authorization ?? ""), expected)) {
      response.writeHead(401, { "www-authenticate": "Bearer" }).end();
      return;
    }
    const registry = Registry.merge([processMetrics, await snapshot(context, answered)]);
    const body = await registry.metrics();
    response.writeHead(200, { "content-type": registry.contentType }).end(body);
  };
}

async function snapshot(context: Context, answered: Map<number, number>): Promise<Registry> {
  const { engine } = context;
  const registry = new Registry();
  const metric = (name: string, help: string, ...labelNames: string[]) => ({
    name: `stockade_${name}`,
    help,
    labelNames,
    registers: [registry],
  });

  for (const [name, help, read] of ENGINE_TOTALS) new Counter(metric(`${name}_total`, help)).inc(read(engine.counters));
  new Gauge(metric("calls_in_flight", "Engine calls not yet answered")).set(engine.counters.inFlight);

  const failures = new Counter(metric("failures_total", "Errors that the engine got over", "work"));
  for (const [work, count] of Object.entries(engine.failures.counts)) failures.inc({ work }, count);

  const responses = new Counter(metric("http_responses_total", "HTTP answers", "status"));
  for (const [status, count] of answered) responses.inc({ status }, count);

  const up = new Gauge(metric("store_up", "1 where the store answers", "store"));
  const roundTrip = new Gauge(metric("store_round_trip_seconds", "One round trip to the store", "store"));
  const { redisMs, mysqlMs, databases } = await checkInstallation(context);
  for (const [store, ms] of Object.entries({ redis: redisMs, mysql: mysqlMs })) {
    up.set({ store }, ms === null ? 0 : 1);
    if (ms !== null) roundTrip.set({ store }, ms / 1000);
  }
  const stopped = new Gauge(metric("orders_stopped", "1 for the cause that keeps orders from being taken", "cause"));
  for (const cause of Object.keys(HEALTH_CAUSES)) {
    stopped.set({ cause }, databases.some((each) => each.cause === cause) ? 1 : 0);
  }
  const ready = new Gauge(metric("database_ready", "1 where the database's shops can take orders", "database"));
  for (const { name, cause } of databases) ready.set({ database: name }, cause ? 0 : 1);
  return registry;
}

function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}
