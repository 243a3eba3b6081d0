import { z } from "zod";
import { nameSkus } from "../../db/queries/skus";
import { Id } from "../../stock/commands";
import type { Result } from "../../stock/results";
import { OfOrder, type OrderUndoPreview } from "../../stock/views/orders";
import { refusalOfLegs, TrialStock } from "../undo/legs";
import { findLegs } from "../undo/order-steps";
import { defineRead } from "../use-case";
import { findGivenUnits } from "./given-units";
import { nameShortOrders } from "./short-orders";

/** What undoing a shipment or a return would do to the stock now. */
export const previewOrderUndo = defineRead(
  { input: OfOrder.extend({ what: z.enum(["shipment", "return"]), id: Id }), role: "viewer", mayBeLarge: true },
  async ({ dbOf }, { shop }, asked): Promise<Result<OrderUndoPreview>> => {
    const db = dbOf(shop);
    const found = await findLegs(db, shop.id, asked);
    if (!found.ok) return found;
    const legs = await new TrialStock(db, shop.id).fit(found.legs, asked.what === "return");
    const keys = [...new Set(legs.map(({ key }) => key))];
    const [named, given] = await Promise.all([
      nameSkus(db, shop.id, keys),
      asked.what === "return" ? findGivenUnits(db, shop.id, keys, found.step) : [],
    ]);
    const lines = legs.map(({ key, from, to, units, possible }) => {
      return { sku: named.get(key)?.code ?? key, location: from ?? to, units, possible };
    });
    const refusal = refusalOfLegs(legs);
    const problems = refusal && "lines" in refusal && refusal.lines;
    return {
      ok: true,
      lines,
      given,
      refusal: problems
        ? ({ ...refusal, lines: await nameShortOrders(db, shop.id, problems) } as typeof refusal)
        : undefined,
    };
  },
);
