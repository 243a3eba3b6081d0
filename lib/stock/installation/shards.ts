import type { HealthCause } from "./health";

export const SHARD_COUNT = 50;
/** No real shop is given this shard, so its keys and rows can be thrown away. */
export const SIMULATION_SHARD = SHARD_COUNT;
export const ALL_SHARDS = Array.from({ length: SHARD_COUNT + 1 }, (_, shard) => shard);

/** The database of DATABASE_URL. */
export const HOME = "home";

/** The variable that gives a database's URL. */
export function settingOf(database: string): string {
  return database === HOME ? "DATABASE_URL" : `DATABASE_URL_${database.toUpperCase()}`;
}

export interface DatabaseView {
  name: string;
  shards: number[];
  /** Null while it can take an order. */
  cause: HealthCause | null;
}

/** As "0-3, 7". They must be in order. */
export function describeShards(shards: number[]): string {
  const starts = shards.filter((shard) => !shards.includes(shard - 1));
  const ends = shards.filter((shard) => !shards.includes(shard + 1));
  return starts.map((start, index) => (start === ends[index] ? start : `${start}-${ends[index]}`)).join(", ");
}
