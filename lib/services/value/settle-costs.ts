import type { ShopRef } from "../../engine/types";
import { restateCosts } from "../../engine/value/restate";
import type { Context } from "../context";

/** Whether no SKU's worth is provisional within that time. The work goes on after it. */
export async function settleCosts({ engine, placement }: Context, shop: ShopRef, waitMs: number): Promise<boolean> {
  const restated = restateCosts(placement, shop).then(() => true);
  return (await engine.failures.within("read", waitMs, restated)) ?? false;
}
