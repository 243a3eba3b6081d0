import { useRef, useState } from "react";
import { newId } from "@/components/data/new-id";
import { useKept } from "@/components/data/use-kept";
import type { PickOrder } from "@/lib/stock/picking";

interface Kept {
  shipmentId: string;
  /** By SKU code, as in the quantity's field. */
  typed: [sku: string, units: string][];
}

export interface Tally {
  shipmentId: string;
  typed: Map<string, string>;
  /** As of now, also between two renders. */
  unitsOf: (sku: string) => number;
  set: (sku: string, units: string) => void;
}

/**
 * What is in an order's parcel. It survives a reload together with the shipment's id, so that a parcel whose answer was
 * lost cannot ship twice, and it is empty again once the order has that shipment.
 */
export function useTally(order: PickOrder): Tally {
  const [kept, keep] = useKept<Kept>(`parcel:${order.id}`);
  const [blank, setBlank] = useState<Kept>(() => ({ shipmentId: newId(), typed: [] }));
  const hasShipped = ({ shipmentId }: Kept): boolean => order.shipmentIds.includes(shipmentId);
  if (hasShipped(blank)) setBlank({ shipmentId: newId(), typed: [] });
  const current = kept && !hasShipped(kept) ? kept : blank;
  // Scans can be answered faster than React renders.
  const latest = useRef(current);
  latest.current = current;
  return {
    shipmentId: current.shipmentId,
    typed: new Map(current.typed),
    unitsOf: (sku) => Number(new Map(latest.current.typed).get(sku) ?? 0),
    set(sku, units) {
      latest.current = { ...latest.current, typed: [...new Map(latest.current.typed).set(sku, units)] };
      keep(latest.current);
    },
  };
}
