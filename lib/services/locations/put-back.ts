import { z } from "zod";
import { Id, LocationId, listOf, MoveStock, Quantity, SkuCode } from "../../stock/commands";
import type { Refusal, Result } from "../../stock/results";
import { fingerprintOf } from "../../util/ids";
import { defineWrite } from "../use-case";

const PutBack = z
  .strictObject({
    id: Id,
    sku: SkuCode,
    from: LocationId,
    to: listOf(z.strictObject({ location: LocationId, units: Quantity })),
    note: MoveStock.shape.note,
  })
  .refine(({ from, to }) => to.every(({ location }) => location !== from), {
    path: ["to"],
    error: "Must differ from `from`",
    params: { rule: "same_place" },
  });

/**
 * Makes a move to each location, under ids that follow from its own. So sent again, it replays them and goes on. Where
 * one is refused after others were made, the answer has both the units that `moved` and the `refusal`.
 */
export const putBack = defineWrite(
  { input: PutBack, role: "staff" },
  async ({ engine }, caller, { id, sku, from, to, note }): Promise<Result<{ moved: number; refusal?: Refusal }>> => {
    let moved = 0;
    for (const [index, { location, units }] of to.entries()) {
      const move = { id: index === 0 ? id : `${fingerprintOf(id)}/${index + 1}`, from, to: location, note };
      const result = await engine.moveStock(caller, { ...move, lines: [{ sku, quantity: units }] });
      if (!result.ok)
        return index === 0 || result.code === "unavailable" ? result : { ok: true, moved, refusal: result };
      moved += units;
    }
    return { ok: true, moved };
  },
);
