import { boolean, int, mysqlEnum, mysqlTable, varchar } from "drizzle-orm/mysql-core";
import fc from "fast-check";
import type { Pool } from "mysql2/promise";
import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { freshDatabaseUrl } from "../../../test/context";
import { costColumn, exactText, jsonText, seqColumn } from "../schema/columns";
import { openEnginePool, run, withConnection } from "./plain-mysql";
import { insertRows, selection } from "./rows";

const table = mysqlTable("samples", {
  seq: seqColumn("seq"),
  id: exactText("id", 4_000),
  note: varchar("note", { length: 500 }),
  units: int("units"),
  actor: exactText("actor", 4_000),
  at: int("at"),
  kind: mysqlEnum("kind", ["pay", "ship"]),
  cost: costColumn("cost"),
  done: boolean("done"),
  facts: jsonText("facts"),
  days: int("days").default(7),
});
const { sql, parse } = selection(table);

let pool: Pool;
const query = (statements) => withConnection(pool, (connection) => run(connection, statements));
const stored = async () => (await query([`SELECT ${sql} FROM samples ORDER BY seq`]))[0].map((row) => parse(row));
const manyRows = (rowOf) => Array.from({ length: 40 }, (_, n) => ({ seq: n + 1, ...rowOf(n) }));

beforeAll(async () => {
  pool = openEnginePool(await freshDatabaseUrl(), 1);
  await query([
    `CREATE TABLE samples (seq BIGINT UNSIGNED PRIMARY KEY, id VARBINARY(4000), note VARCHAR(500), units INT,
      actor VARBINARY(4000), at INT, kind ENUM('pay', 'ship'), cost DECIMAL(14, 4), done BOOLEAN, facts MEDIUMTEXT,
      days INT DEFAULT 7) CHARSET utf8mb4`,
  ]);
});
beforeEach(() => query(["DELETE FROM samples"]));
afterAll(() => pool.end());

it("keeps each statement within the smallest packet allowed, however long its rows", async () => {
  const rows = Array.from({ length: 500 }, (_, n) => ({ seq: n + 1, facts: `${n}${"货".repeat(15_000)}` }));
  const statements = insertRows(table, rows);
  expect(Math.max(...statements.map((statement) => Buffer.byteLength(statement)))).toBeLessThan(16 * 1024 * 1024);
  await query(statements);
  expect((await stored()).map(({ seq, facts }) => ({ seq, facts }))).toEqual(rows);
});

it("stores many rows exactly", async () => {
  const piece = fc.constantFrom("'", "\\", '"', "),(", "*/", "?", " a", "A", "é", "杯", "😀", "1", "\n", "\t", "\0");
  const text = fc.string({ unit: piece, minLength: 1, maxLength: 12 });
  const own = fc.record({
    id: fc.oneof(text, fc.constant("")),
    note: fc.option(text),
    units: fc.option(fc.integer()),
    kind: fc.constantFrom("pay", "ship", null),
    cost: fc.constantFrom("0.0000", "1234567890.1234", null),
    done: fc.boolean(),
    facts: fc.array(text, { maxLength: 1 }),
  });

  await fc.assert(
    fc.asyncProperty(fc.array(own, { minLength: 32, maxLength: 60 }), text, async (owns, actor) => {
      const rows = owns.map((each, n) => ({
        seq: n === 0 && actor.length % 2 ? 0 : 2 ** 52 + n,
        ...each,
        ...{ actor, at: 7 - 3 * n, days: 7 },
      }));
      const [insert] = insertRows(table, rows);
      await query(["DELETE FROM samples", insert]);
      expect(await stored()).toEqual(rows);
    }),
    { seed: 1, numRuns: 40 },
  );
});

it.each([
  ["a text that ends in a space", (n) => ({ id: n === 3 ? "a " : "a" })],
  ["empty texts beside nulls", (n) => ({ note: n % 2 ? "" : null })],
  ["one text far longer than the rest", (n) => ({ id: n === 3 ? "x".repeat(4_000) : "a" })],
])("stores %s exactly", async (_what, rowOf) => {
  const [insert] = insertRows(table, manyRows(rowOf));
  await query([insert]);
  expect(await stored()).toMatchObject(manyRows(rowOf));
});

it("gives a column its default in the rows that leave it out", async () => {
  await query(insertRows(table, [...manyRows(() => ({ days: 1 })), { seq: 99 }]));
  expect((await stored()).map(({ days }) => days)).toEqual([...Array(40).fill(1), 7]);
});

it("keeps half a character from spoiling the next row", async () => {
  await query(
    insertRows(
      table,
      manyRows((n) => ({ id: n % 2 ? "\ude00b" : "a\ud83d" })),
    ),
  );
  expect(await stored()).toMatchObject(manyRows((n) => ({ id: n % 2 ? "\ufffdb" : "a\ufffd" })));
});

it("replaces and adds to rows that are there already", async () => {
  await query(insertRows(table, manyRows((n) => ({ id: `old-${n}`, note: "old", units: n * n })).slice(0, 20)));
  const rows = manyRows((n) => ({ id: `new-${n}`, note: `new-${n}`, units: n % 3 }));
  await query(insertRows(table, rows, { replacing: ["note"], adding: ["units"] }));
  expect(await stored()).toMatchObject(
    rows.map((row, n) => (n < 20 ? { ...row, id: `old-${n}`, units: row.units + n * n } : row)),
  );
});

it.each([
  [(n) => ({ note: "x".repeat(462 + n) }), "ER_DATA_TOO_LONG"],
  [(n) => ({ units: n === 39 ? 2 ** 31 : 0 }), "ER_WARN_DATA_OUT_OF_RANGE"],
  [(n) => ({ seq: n % 39 }), "ER_DUP_ENTRY"],
])("refuses all the rows where one does not fit (%#)", async (rowOf, code) => {
  await expect(query(insertRows(table, manyRows(rowOf)))).rejects.toMatchObject({ code });
  expect(await stored()).toEqual([]);
});
