import { refuseUnless } from "../../db/driver/plain-mysql";
import { onlyLine, stockUpdate, TrialTables, whereSku } from "../trial/tables";
import type { OpenStrategy } from "../types";

/** Compare and swap: the UPDATE matches only if the stock is still what was read. The loser of a race is refused. */
export const cas: OpenStrategy = async (stores, setup) => {
  const tables = await TrialTables.open(stores, setup);
  return {
    ...tables.basics,
    async buy(order) {
      const line = onlyLine(order);
      const [[[seen]]] = await tables.query<[[[number]]]>([
        `SELECT available FROM trial_stock WHERE ${whereSku(line)}`,
      ]);
      if (seen < line.quantity) return false;
      return tables.commit([
        ...tables.rows.placed([order]),
        stockUpdate(line, -line.quantity, `available = ${seen}`),
        refuseUnless("ROW_COUNT() = 1"),
      ]);
    },
  };
};
