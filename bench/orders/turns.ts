import { cpuMicroseconds, type Rig, residentMb } from "./rig";

export interface Load {
  answers: number;
  seconds: number;
  p50Ms: number;
  p99Ms: number;
}

export interface Contender {
  name: string;
  /** The Node processes that do its work. */
  pids: number[];
  /** Its MySQL servers, unless it has only the rig's. */
  mysqlPids?: number[];
  run(seconds: number): Promise<Load>;
}

/** Medians over the rounds. CPU is in microseconds per answer. */
export interface Standing {
  name: string;
  perSecond: number;
  /** Answers per second in each round. */
  rates: number[];
  slowest: number;
  fastest: number;
  p50Ms: number;
  p99Ms: number;
  nodeCpu: number;
  mysqlCpu: number;
  redisCpu: number;
  nodeMb: number;
  /** In all turns, the warm-up included. */
  answers: number;
}

export interface Figure {
  what: string;
  value: number;
}

export function asFigures(values: Record<string, number>): Figure[] {
  return Object.entries(values).map(([what, value]) => ({ what, value }));
}

export interface Findings {
  standings: Standing[];
  figures: Figure[];
}

export function percentile(values: number[], share: number): number {
  return Float64Array.from(values).sort()[Math.floor((values.length - 1) * share)] ?? Number.NaN;
}

/** Round by round, since the machine's speed wanders less within a round than over a run. */
export function ratioOf(own: Standing, other: Standing): number {
  return percentile(
    other.rates.map((rate, round) => (own.rates[round] as number) / rate),
    0.5,
  );
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** After one, V8 is still compiling. */
const WARM_UP_ROUNDS = 2;

/** Contenders alternate, so that a slow spell of the machine falls on all alike. */
export async function takeTurns<Field extends Contender[]>(
  rig: Rig,
  contenders: [...Field],
): Promise<{ [Index in keyof Field]: Standing }> {
  const turns = contenders.map((): Turn[] => []);
  for (let round = 0; round < WARM_UP_ROUNDS + rig.rounds; round++) {
    for (const [index, contender] of contenders.entries()) turns[index]?.push(await takeTurn(rig, contender));
  }
  return contenders.map(({ name }, index) => standingOf(name, turns[index] ?? [])) as {
    [Index in keyof Field]: Standing;
  };
}

type Turn = Omit<Standing, "name" | "rates" | "slowest" | "fastest">;

async function takeTurn(
  { mysql, redis, seconds }: Rig,
  { pids, mysqlPids = [mysql.pid], run }: Contender,
): Promise<Turn> {
  const cpu = (): number[] => [pids, mysqlPids, [redis.pid]].map((group) => sum(group.map(cpuMicroseconds)));
  const before = cpu();
  const { answers, p50Ms, p99Ms, seconds: taken } = await run(seconds);
  const [nodeCpu = 0, mysqlCpu = 0, redisCpu = 0] = cpu().map((after, at) => (after - (before[at] ?? 0)) / answers);
  const nodeMb = sum(pids.map(residentMb));
  return { answers, perSecond: answers / taken, p50Ms, p99Ms, nodeCpu, mysqlCpu, redisCpu, nodeMb };
}

function standingOf(name: string, turns: Turn[]): Standing {
  const measured = (figure: keyof Turn): number[] => turns.slice(WARM_UP_ROUNDS).map((turn) => turn[figure]);
  const median = (figure: keyof Turn): number => percentile(measured(figure), 0.5);
  return {
    name,
    perSecond: median("perSecond"),
    rates: measured("perSecond"),
    slowest: Math.min(...measured("perSecond")),
    fastest: Math.max(...measured("perSecond")),
    p50Ms: median("p50Ms"),
    p99Ms: median("p99Ms"),
    nodeCpu: median("nodeCpu"),
    mysqlCpu: median("mysqlCpu"),
    redisCpu: median("redisCpu"),
    nodeMb: median("nodeMb"),
    answers: sum(turns.map((turn) => turn.answers)),
  };
}
