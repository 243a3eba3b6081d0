import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../lib/runtime/paths";
import { countLooseEnds, countRows, readBooks } from "./books";
import { check } from "./checker";
import { Clients } from "./clients";
import { Crowd } from "./crowd";
import { eventually } from "./eventually";
import type { Fault, Scene } from "./faults";
import type { Operation } from "./history";
import { type Installation, install, type Topology } from "./installation";
import type { Bug } from "./package-copy";
import { Random } from "./random";
import { openingRequests, orderRequest } from "./trade";
import type { Violation } from "./violation";

/** A fault that misses so often cannot happen at all: perhaps the engine no longer says what its moment waits for. */
const MAX_MISSES = 12;

export interface Plan {
  seed: string;
  mysql: Scene["mysql"];
  /** For `two-mysql`. */
  west?: Scene["west"];
  topology: Topology;
  /** Each happens once a round, in a seeded order. */
  faults: Fault[];
  minFaults: number;
  minOperations: number;
  /** How often the mover runs, if not until the end. */
  moves?: number;
  bug?: Bug;
  onFault?(fault: FaultRecord): void;
}

export interface FaultRecord {
  name: string;
  startedMs: number;
  /** From the stores being able to serve, until every running server has sold in every shop. */
  recoveryMs: number;
}

export interface Outcome {
  faults: FaultRecord[];
  history: Operation[];
  violations: (Violation | { rule: "stuck"; detail: string })[];
  /** By kind, where the run came to its check. */
  ledgerRows: Record<string, number>;
  handOvers: number;
  logs: string;
}

/** Trades on a new installation while faults strike, lets it come to rest, and checks it. */
export async function runChaos(plan: Plan): Promise<Outcome> {
  const { mysql, west, topology, bug } = plan;
  const installation = await install({ mysqlUrl: mysql.url, westUrl: west?.url, topology, bug });
  const clients = new Clients(installation);
  const faults: FaultRecord[] = [];
  let ledgerRows = {};
  const violations = await tradeThroughFaults(plan, installation, clients, faults)
    .then(async () => {
      const found = await checkAtRest(installation, clients);
      ledgerRows = await countRows(installation.databases);
      return found;
    })
    .catch((error: Error) => [{ rule: "stuck" as const, detail: error.stack ?? error.message }]);
  clients.close();
  await installation.close();
  return {
    faults,
    history: clients.history,
    violations,
    ledgerRows,
    handOvers: installation.mover.handOvers,
    logs: installation.logs(),
  };
}

export async function stockShops({ shops }: Installation, clients: Clients): Promise<void> {
  for (const request of shops.flatMap(({ shopId }) => openingRequests(shopId)))
    await clients.send(clients.record(request), [0]);
}

export async function checkAtRest({ databases, servers, shops }: Installation, clients: Clients): Promise<Violation[]> {
  await clients.settleDoubts();
  if (!(await eventually(async () => (await countLooseEnds(databases)) === 0, 30_000))) {
    throw new Error("Some holds never expired, some checkouts were never settled, or some orders were never filled.");
  }
  return check(clients.history, await readBooks(databases, servers[0]?.url as string, shops));
}

async function tradeThroughFaults(
  plan: Plan,
  installation: Installation,
  clients: Clients,
  faults: FaultRecord[],
): Promise<void> {
  await stockShops(installation, clients);
  const crowd = new Crowd(clients, installation.shops, `${plan.seed} ${plan.topology}`);
  const random = new Random(`${plan.seed} ${plan.topology} faults`);
  const scene = { ...installation, mysql: plan.mysql, west: plan.west, random };
  const rounds = Math.ceil(plan.minFaults / plan.faults.length);
  const schedule = Array.from({ length: rounds }, () => random.shuffled(plan.faults)).flat();
  const striking = async (): Promise<void> => {
    for (const [index, fault] of schedule.entries()) {
      await crowd.rushUntil((plan.minOperations * (index + 1)) / schedule.length);
      const record = await inflict(fault, scene, clients);
      faults.push(record);
      plan.onFault?.(record);
    }
  };
  const { mover } = installation;
  const moving = plan.west ? mover.keepMoving(plan.moves) : undefined;
  // The crowd trades until the last move has ended.
  const damaging = Promise.all([striking().finally(() => mover.stop()), moving]);
  await Promise.all([damaging.finally(() => crowd.stop()), crowd.finished]);
}

async function inflict({ name, strike }: Fault, scene: Scene, clients: Clients): Promise<FaultRecord> {
  const sellEverywhere = (without?: number): Promise<unknown> => {
    const servers = [...scene.servers.keys()].filter((server) => server !== without);
    const probe = (shopId: string): Operation => clients.record(orderRequest(shopId, [{ sku: "PLENTY", quantity: 1 }]));
    return Promise.all(
      scene.shops.flatMap(({ shopId }) => servers.map((server) => clients.send(probe(shopId), [server]))),
    );
  };
  for (let misses = 0; misses < MAX_MISSES; misses++) {
    const startedMs = Date.now();
    const struck = await strike(scene);
    if (!struck) continue;
    const backMs = Date.now();
    await sellEverywhere(struck.without);
    const recoveryMs = Date.now() - backMs;
    if (struck.mend) await struck.mend().then(() => sellEverywhere());
    return { name, startedMs, recoveryMs };
  }
  throw new Error(`"${name}" could not be made to happen.`);
}

/** Saves a failed run, and gives the words to print about it. */
export async function saveFailure(
  { seed, topology }: Plan,
  { violations, faults, history, logs }: Outcome,
): Promise<string> {
  const folder = join(PACKAGE_ROOT, "chaos-results", `${seed}-${topology}`);
  await mkdir(folder, { recursive: true });
  for (const [name, records] of Object.entries({ violations, faults, history })) {
    await writeFile(join(folder, `${name}.jsonl`), records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  }
  await writeFile(join(folder, "servers.log"), logs);
  const first = violations.slice(0, 10).map(({ rule, detail }) => `  ${rule}: ${detail}\n`);
  return `${violations.length} violations on ${topology} with seed ${seed}:\n${first.join("")}The history is in ${folder}`;
}
