// The id of a write that makes no record of its own, with the fingerprint of its request. An undo of stock
// has no record either, so its step header is written here.
import { NOTHING_TO_READ, read, readByIds } from "../../db/driver/plain-mysql";
import { insertRows } from "../../db/driver/rows";
import { stepHeaders } from "../../db/schema/ledger";
import { operations } from "../../db/schema/orders";
import { fieldOf } from "../protocol/keys";
import { type CachedKind, type NewStepHeader, type Records, stepHeaderRow } from "./kind";

export const appliedIdKind: CachedKind<string> = {
  name: "applied_id",
  key: "recent",

  writer() {
    const rows: (typeof operations.$inferInsert)[] = [];
    const undos: NewStepHeader[] = [];
    return {
      stored: NOTHING_TO_READ,
      add(step, stamp) {
        const { key, fingerprint = "", header } = step;
        if (key !== undefined) rows.push({ shopId: stamp.shopId, key, fingerprint });
        if (header?.type === "stock.undone")
          undos.push(stepHeaderRow(step, stamp, header.type, `${header.step}`, { lines: [], mended: header.mended }));
      },
      // A plain insert, so that the primary key is the last guard against applying an id twice.
      statements: () => [...insertRows(operations, rows), ...insertRows(stepHeaders, undos)],
    };
  },

  async select(connection, ids) {
    const found: Records<string> = new Map();
    const select = (match: string): string =>
      `SELECT shop_id, operation_key, fingerprint FROM operations WHERE ${match}`;
    const keep = ([shop, key, print]: unknown[]): unknown => found.set(fieldOf(`${shop}`, `${key}`), `${print}`);
    await read(connection, readByIds(ids, "operation_key", select, keep));
    return found;
  },

  describe: (fingerprint) => ({ fingerprint }),

  // The history does not keep fingerprints, so only the two stores can be compared.
  audit: async () => {},
};
