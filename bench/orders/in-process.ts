// Scenarios whose callers run in the benchmark's own process.
import { randomUUID } from "node:crypto";
import { openEnginePool, run, withConnection } from "../../lib/db/driver/plain-mysql";
import type { Engine } from "../../lib/engine/engine";
import type { Caller, ShopRef } from "../../lib/engine/types";
import type { Context } from "../../lib/services/context";
import { throughEngine } from "../../lib/simulator/strategies/engine";
import { STRATEGIES } from "../../lib/simulator/strategies/index";
import { TrialRows } from "../../lib/simulator/trial/rows";
import { stockUpdate } from "../../lib/simulator/trial/tables";
import type { SkuRef, Strategy, TrialOrder } from "../../lib/simulator/types";
import { MAIN } from "../../lib/stock/records/location";
import type { StrategyName } from "../../lib/stock/simulation";
import { seedHistory } from "./history";
import { addSkus, audit, CALLERS, HOT_SKU, install, must, PLENTY, type Rig, stockShop } from "./rig";
import { type Contender, type Findings, percentile, ratioOf, type Standing, takeTurns } from "./turns";

interface Workload {
  callers: number;
  skus: SkuRef[];
  nextOrder(): TrialOrder;
  /** What the engine's first shop needs beyond its SKUs. */
  prepare?(engine: Engine, caller: Caller): Promise<void>;
  /** That an order takes, if not one for each line. */
  units?: number;
}

interface Entrant extends Contender {
  check(standing: Standing): Promise<void>;
}

const HOT: Workload = {
  callers: CALLERS,
  skus: [{ shop: 0, sku: HOT_SKU }],
  nextOrder: () => ({ id: randomUUID(), shop: 0, lines: [{ sku: HOT_SKU, quantity: 1 }] }),
};

const SHOPS = 50;
const SKUS_PER_SHOP = 200;
const below = (limit: number): number => Math.floor(Math.random() * limit);
const SPREAD: Workload = {
  callers: CALLERS,
  skus: Array.from({ length: SHOPS * SKUS_PER_SHOP }, (_, n) => ({
    shop: n % SHOPS,
    sku: `sku-${Math.floor(n / SHOPS)}`,
  })),
  nextOrder() {
    const picked = new Set<number>();
    while (picked.size < 3) picked.add(below(SKUS_PER_SHOP));
    return { id: randomUUID(), shop: below(SHOPS), lines: [...picked].map((n) => ({ sku: `sku-${n}`, quantity: 1 })) };
  },
};

const SIZES = ["xs", "s", "m", "l", "xl"];
/** Each order is a new buyer's, which is the dearest case: it makes an allowance too. */
const DROP: Workload = {
  callers: CALLERS,
  skus: SIZES.map((sku) => ({ shop: 0, sku })),
  nextOrder() {
    const id = randomUUID();
    return {
      id,
      shop: 0,
      buyer: `${id}@example.com`,
      lines: [{ sku: SIZES[below(SIZES.length)] as string, quantity: 1 }],
    };
  },
  async prepare(engine, caller) {
    const items = SIZES.map((sku) => ({ sku, quota: PLENTY / SIZES.length }));
    const window = { startsAt: "2020-01-01T00:00:00Z", endsAt: "2100-01-01T00:00:00Z" };
    must(await engine.createSale(caller, { id: "drop", items, exclusive: true, perBuyerLimit: 2, ...window }));
  },
};

const LOCATIONS = 10;
const AT_LOCATIONS: Workload = {
  ...HOT,
  async prepare(engine, caller) {
    const lines = [{ sku: HOT_SKU, quantity: PLENTY / LOCATIONS }];
    for (let number = 1; number < LOCATIONS; number++) {
      const id = `warehouse-${number}`;
      must(await engine.createLocation(caller, { id, name: id, sells: true }));
      must(await engine.moveStock(caller, { id, from: MAIN, to: id, lines }));
    }
  },
};

const PARTS = ["beans", "mug", "card"].map((sku) => ({ sku, quantity: 1 }));
const THREE_LINES: Workload = {
  callers: CALLERS,
  skus: PARTS.map(({ sku }) => ({ shop: 0, sku })),
  nextOrder: () => ({ id: randomUUID(), shop: 0, lines: PARTS }),
};
const BUNDLE: Workload = {
  ...THREE_LINES,
  units: PARTS.length,
  nextOrder: () => ({ id: randomUUID(), shop: 0, lines: [{ sku: "box", quantity: 1 }] }),
  async prepare(engine, caller) {
    await addSkus({ engine }, caller.shop, ["box"], 0);
    must(await engine.defineSku(caller, { code: "box", parts: PARTS }));
  },
};

/** Each caller sends its next order when its last has been answered. */
export function callers(name: string, count: number, buy: () => Promise<number>): Contender {
  return {
    name,
    pids: [process.pid],
    async run(seconds) {
      const latencies: number[] = [];
      let answers = 0;
      const startedMs = performance.now();
      const call = async (): Promise<void> => {
        for (let sentMs = startedMs; sentMs < startedMs + seconds * 1000; ) {
          const sold = await buy();
          const answeredMs = performance.now();
          answers += sold;
          latencies.push(answeredMs - sentMs);
          sentMs = answeredMs;
        }
      };
      await Promise.all(Array.from({ length: count }, call));
      const [p50Ms, p99Ms] = [percentile(latencies, 0.5), percentile(latencies, 0.99)];
      return { answers, seconds: (performance.now() - startedMs) / 1000, p50Ms, p99Ms };
    },
  };
}

function buyers(name: string, strategy: Strategy, workload: Workload): Contender {
  return callers(name, workload.callers, async () => {
    if (!(await strategy.buy(workload.nextOrder()))) throw new Error(`${name} refused an order with stock left.`);
    return 1;
  });
}

const unitsOf = (workload: Workload, { answers }: Standing): number =>
  answers * (workload.units ?? workload.nextOrder().lines.length);

/** In real shops, each on its own shard, with the worker running. */
async function engine(rig: Rig, workload: Workload, name = "engine", storedOrders = 0): Promise<Entrant & Context> {
  const context = await install(rig);
  const shops: ShopRef[] = [];
  for (const number of new Set(workload.skus.map(({ shop }) => shop))) {
    const codes = workload.skus.filter(({ shop }) => shop === number).map(({ sku }) => sku);
    shops.push(await stockShop(context, codes, PLENTY));
  }
  if (storedOrders > 0) await seedHistory(context, shops[0] as ShopRef, storedOrders);
  await workload.prepare?.(context.engine, { shop: shops[0] as ShopRef, actor: "cli" });
  context.engine.startWorker();
  const strategy = throughEngine(context, (number) => shops[number] as ShopRef);
  const check = (standing: Standing): Promise<void> => audit(context, shops, unitsOf(workload, standing));
  return { ...context, ...buyers(name, strategy, workload), check };
}

async function openRival(
  rig: Rig,
  name: StrategyName,
  workload: Workload,
): Promise<[Strategy, Context, Entrant["check"]]> {
  const context = await install(rig);
  const strategy = await STRATEGIES[name](context, { skus: workload.skus.map((sku) => ({ ...sku, stock: PLENTY })) });
  rig.cleanup.add(() => strategy.close?.());
  const check = async (standing: Standing): Promise<void> => {
    let units = 0;
    for (const sku of workload.skus) units += PLENTY - (await strategy.readStock(sku)).mysql;
    if (units !== unitsOf(workload, standing)) throw new Error(`${standing.name} deducted the wrong number of units.`);
  };
  return [strategy, context, check];
}

async function rival(rig: Rig, name: StrategyName, workload: Workload): Promise<Entrant> {
  const [strategy, , check] = await openRival(rig, name, workload);
  return { ...buyers(name, strategy, workload), check };
}

/** MySQL alone, writing the same rows in transactions as large as the engine's have been on average. */
async function ceiling(rig: Rig, { engine: { counters } }: Context): Promise<Entrant> {
  const [, { databaseUrl }, check] = await openRival(rig, "row-lock", HOT);
  const pool = openEnginePool(databaseUrl);
  rig.cleanup.add(() => pool.end());
  const rows = new TrialRows();
  const writeBatch = async (): Promise<number> => {
    const size = Math.round(counters.flushedOperations / counters.flushes);
    const writes = [
      ...rows.placed(Array.from({ length: size }, HOT.nextOrder)),
      stockUpdate(HOT.skus[0] as SkuRef, -size),
    ];
    await withConnection(pool, (connection) => run(connection, ["START TRANSACTION", ...writes, "COMMIT"]));
    return size;
  };
  return { ...callers("ceiling", 1, writeBatch), check };
}

async function race<Field extends Entrant[]>(rig: Rig, field: [...Field]): Promise<{ [At in keyof Field]: Standing }> {
  const standings = await takeTurns(rig, field);
  for (const [index, entrant] of field.entries()) await entrant.check(standings[index] as Standing);
  return standings;
}

export async function hot(rig: Rig): Promise<Findings> {
  const stockade = await engine(rig, HOT);
  const standings = await race(rig, [
    stockade,
    await rival(rig, "row-lock", HOT),
    await rival(rig, "skip-locked", HOT),
    await ceiling(rig, stockade),
    await rival(rig, "lua", HOT),
  ]);
  const [{ perSecond }, rowLock, skipLocked, mysqlAlone] = standings;
  const figures = [
    { what: "rate ÷ row-lock's", value: perSecond / rowLock.perSecond },
    { what: "rate ÷ skip-locked's", value: perSecond / skipLocked.perSecond },
    { what: "rate ÷ the ceiling", value: perSecond / mysqlAlone.perSecond },
  ];
  return { standings, figures };
}

export async function alone(rig: Rig): Promise<Findings> {
  const workload = { ...HOT, callers: 1 };
  const standings = await race(rig, [await engine(rig, workload), await rival(rig, "row-lock", workload)]);
  return {
    standings,
    figures: [{ what: "p50 ÷ row-lock's", value: standings[0].p50Ms / standings[1].p50Ms }],
  };
}

export async function spread(rig: Rig): Promise<Findings> {
  const standings = await race(rig, [await engine(rig, SPREAD), await rival(rig, "row-lock", SPREAD)]);
  const value = standings[0].perSecond / standings[1].perSecond;
  return { standings, figures: [{ what: "rate ÷ row-lock's", value }] };
}

export async function history(rig: Rig): Promise<Findings> {
  const field = [await engine(rig, HOT, "a million orders", 1_000_000), await engine(rig, HOT, "empty")] as const;
  const standings = await race(rig, [...field]);
  const value = standings[0].perSecond / standings[1].perSecond;
  return { standings, figures: [{ what: "rate ÷ an empty database's", value }] };
}

async function againstHot(rig: Rig, name: string, workload: Workload): Promise<Findings> {
  const standings = await race(rig, [await engine(rig, workload, name), await engine(rig, HOT, "plain hot SKU")]);
  const value = standings[0].perSecond / standings[1].perSecond;
  return { standings, figures: [{ what: "rate ÷ the plain hot SKU's", value }] };
}

export function drop(rig: Rig): Promise<Findings> {
  return againstHot(rig, "drop", DROP);
}

export function locations(rig: Rig): Promise<Findings> {
  return againstHot(rig, "ten locations", AT_LOCATIONS);
}

export async function bundle(rig: Rig): Promise<Findings> {
  const standings = await race(rig, [
    await engine(rig, BUNDLE, "bundle"),
    await engine(rig, THREE_LINES, "three lines"),
  ]);
  return { standings, figures: [{ what: "rate ÷ the three lines'", value: ratioOf(...standings) }] };
}
