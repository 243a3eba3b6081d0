import { TrialTables } from "../trial/tables";
import type { OpenStrategy } from "../types";

/** An UPDATE with no condition. */
export const unguardedSql: OpenStrategy = async (stores, setup) => {
  const tables = await TrialTables.open(stores, setup);
  return { ...tables.basics, buy: (order) => tables.record(order) };
};
