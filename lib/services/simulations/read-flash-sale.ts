import { z } from "zod";
import { resolveKey } from "../../db/queries/sku-names";
import { findLatestRun } from "../../simulator/runs";
import { SkuCode } from "../../stock/commands";
import type { Result } from "../../stock/results";
import type { FlashSaleView } from "../../stock/simulation";
import { readSku } from "../catalogue/read-sku";
import type { Seller } from "../shops/membership";
import { defineRead } from "../use-case";
import { findExclusiveSale } from "./exclusive-sale";
import { countSimulatedOrders } from "./simulated-orders";

export const FlashSaleQuery = z.strictObject({ sku: SkuCode });

export const readFlashSale = defineRead(
  { input: FlashSaleQuery, role: "viewer" },
  async (context, caller: Pick<Seller, "shop" | "actor">, { sku }): Promise<Result<FlashSaleView>> => {
    const key = await resolveKey(context.dbOf(caller.shop), caller.shop.id, sku);
    // The run first: once it shows as ended, the numbers read after it are final.
    const run = (await findLatestRun(context.home, caller.shop.id, key)) ?? null;
    const found = await readSku(context, caller, { code: sku });
    if (!found.ok) return found;
    const isDemo = caller.shop.kind === "demo";
    const settled = run?.status !== "running" && isDemo;
    const simulatedOrders = settled ? await countSimulatedOrders(context, caller, sku) : 0;
    const keptFor = isDemo ? await findExclusiveSale(context.dbOf(caller.shop), caller.shop.id, sku) : undefined;
    return { ok: true, run, available: found.sku.available, simulatedOrders, keptFor };
  },
);
