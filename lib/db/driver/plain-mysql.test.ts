import { expect, inject, it, onTestFinished } from "vitest";
import { eachRow, openEnginePool, withPacedConnection } from "./plain-mysql";

it("makes way for other work among the rows of a paced read, and loses none", async () => {
  const pool = openEnginePool(inject("databaseUrl"), 1);
  onTestFinished(() => pool.end());
  const numbers = "WITH RECURSIVE up (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up WHERE n < 99)";
  const runs: number[][] = [];
  const run: number[] = [];
  function visit([n]) {
    if (run.push(Number(n)) === 1) setImmediate(() => runs.push(run.splice(0)));
  }
  await withPacedConnection(
    pool,
    async () => {},
    (connection) => eachRow(connection, `${numbers} SELECT 100 * a.n + b.n FROM up a, up b ORDER BY 1`, visit),
  );
  await new Promise(setImmediate);
  expect(runs.flat()).toEqual(Array.from({ length: 10_000 }, (_, n) => n));
  expect(Math.max(...runs.map(({ length }) => length))).toBeLessThanOrEqual(500);
});
