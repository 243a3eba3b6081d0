import type { OrderRow } from "../../db/queries/orders/orders";
import { type Share, traceReturns, unitsOfShares } from "../../stock/origins";
import { MAIN } from "../../stock/records/location";
import { linesBySku } from "../../stock/records/order";
import type { OrderStep } from "../../stock/views/orders";
import { groupBy } from "../../util/group-by";

/** By `skuKey`: where the units left from, in the shipments that stand. */
export function shippedFrom({ lines, shipments }: OrderRow): Map<string, Share[]> {
  const shipped = groupBy(
    (shipments ?? []).flatMap((shipment) => shipment.lines ?? shipment.sources ?? []),
    ([key]) => key,
  );
  return new Map(
    [...linesBySku(lines)].map(([key, line]) => {
      const shares = (shipped.get(key) ?? []).map(([, units, location = MAIN]) => ({ location, units }));
      // A very long order keeps only the latest lines of its shipments.
      const last = shares.at(-1);
      if (last) last.units += Math.max(line.shipped - unitsOfShares(shares), 0);
      return [key, shares];
    }),
  );
}

/** By `skuKey`, as the steps' lines are too: where the units that have not come back left from. */
export function stillOut(order: OrderRow, steps: OrderStep[]): Map<string, Share[]> {
  const returned = groupBy(
    steps.flatMap((step) => (step.kind === "return" ? step.lines : [])),
    ({ sku }) => sku,
  );
  const lines = linesBySku(order.lines);
  return new Map(
    [...shippedFrom(order)].map(([key, shipped]) => {
      const listed = (returned.get(key) ?? []).map(({ location, quantity, undone = 0 }) => ({
        location,
        units: quantity - undone,
      }));
      const earlier = { units: (lines.get(key)?.returned ?? 0) - unitsOfShares(listed) };
      return [key, traceReturns(shipped, [earlier, ...listed]).out];
    }),
  );
}
