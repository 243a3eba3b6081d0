/** Stands for a location: the units that a transfer has sent and that have not arrived. No location's id is like it. */
export const IN_TRANSIT = "~transit";

interface ValuedLevel {
  location: string;
  units: number;
  value: string | null;
}

export interface ValuedSku {
  sku: string;
  name: string;
  archived: boolean;
  units: number;
  /** Null, as `value` is, for a SKU that had no cost. */
  unitCost: string | null;
  value: string | null;
  levels: ValuedLevel[];
}

export interface Valuation {
  at: string;
  currency: string;
  total: string;
  units: number;
  /** Of those that have units. They are in `units`, and not in `total`. */
  skusWithoutCost: number;
  /** Every location that had units, whichever the report is for. */
  locations: (ValuedLevel & { value: string })[];
  items: ValuedSku[];
  nextCursor: string | null;
}
