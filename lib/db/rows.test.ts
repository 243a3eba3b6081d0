import { int, mysqlTable, varchar } from "drizzle-orm/mysql-core";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { freshDatabaseUrl } from "../../test/context";
import { openEnginePool, run, withConnection } from "./plain-mysql";
import { insertRows, selection } from "./rows";
import { exactText, seqColumn } from "./schema/columns";

const table = mysqlTable("samples", {
  seq: seqColumn("seq"),
  id: exactText("id", 4_000),
  note: varchar("note", { length: 500 }),
  units: int("units"),
  ...{ shop: int("shop"), actor: exactText("actor", 4_000), kind: varchar("kind", { length: 500 }), at: int("at") },
});

it("stores rows that are mostly alike exactly, and refuses one that does not fit", async () => {
  const pool = openEnginePool(await freshDatabaseUrl(), 1);
  onTestFinished(() => pool.end());
  const query = (statements) => withConnection(pool, (connection) => run(connection, statements));
  await query([
    `CREATE TABLE samples (seq BIGINT UNSIGNED PRIMARY KEY, id VARBINARY(4000), note VARCHAR(500), units INT,
      shop INT, actor VARBINARY(4000), kind VARCHAR(500), at INT) CHARSET utf8mb4`,
  ]);
  const { sql, parse } = selection(table);
  const piece = fc.constantFrom("'", "\\", '"', "),(", "*/", "?", " ", "a", "A", "é", "杯", "😀", "1", "x".repeat(40));
  const text = fc.string({ unit: piece, maxLength: 12 });
  const own = fc.record({ id: text, note: fc.option(text) });

  await fc.assert(
    fc.asyncProperty(fc.array(own, { minLength: 32, maxLength: 60 }), text, async (owns, shared) => {
      const common = { shop: -1, units: null, actor: shared, kind: shared };
      const rows = owns.map((each, n) => ({
        seq: n === 0 && shared ? 0 : 2 ** 52 + n,
        ...each,
        ...common,
        at: 7 - 3 * n,
      }));
      const [insert] = insertRows(table, rows);
      expect(insert).toContain("FROM own");
      const results = await query(["DELETE FROM samples", insert, `SELECT ${sql} FROM samples ORDER BY seq`]);
      expect(results[2].map((row) => parse(row))).toEqual(rows);
    }),
    { seed: 1, numRuns: 40 },
  );

  const rows = Array.from({ length: 40 }, (_, n) => ({ seq: n + 1, note: "x".repeat(462 + n), shop: 1, at: 1 }));
  await expect(query(insertRows(table, rows))).rejects.toMatchObject({ code: "ER_DATA_TOO_LONG" });
});
