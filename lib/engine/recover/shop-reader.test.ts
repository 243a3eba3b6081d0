import { expect, it, onTestFinished } from "vitest";
import { openTestContext } from "../../../test/context";
import { openTrader, times, untilAnswered } from "../../../test/trader";
import { openEnginePool, run, withConnection } from "../../db/plain-mysql";
import { orderPages } from "./shop-reader";

it("pages through orders without sorting them, which would make a rebuild quadratic", async () => {
  const context = await openTestContext();
  const pool = openEnginePool(context.databaseUrl);
  onTestFinished(() => Promise.all([pool.end(), context.close()]));
  const shop = await openTrader(context, { A: 1_100 });
  await times(1_100, (n) => untilAnswered(() => shop.place(`o${n}`, { A: 1 })));

  await withConnection(pool, async (connection) => {
    const sizes = [];
    for await (const rows of orderPages(connection, shop.shop.id, "held")) sizes.push(rows.length);
    expect(sizes).toEqual([1_000, 100]);
    expect(await run(connection, ["SHOW SESSION STATUS LIKE 'Sort_rows'"])).toEqual([[["Sort_rows", "0"]]]);
  });
});
