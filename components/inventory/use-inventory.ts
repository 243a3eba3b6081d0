import { useState } from "react";
import { type Read, useRead } from "@/components/data/use-read";
import type {
  InventoryFilter,
  InventoryPage,
  InventorySku,
  InventoryTotals,
  StoredSkus,
} from "@/lib/stock/views/inventory";
import { type SkuLine, withLiveStock } from "./grid/rows";

const LIVE_POLL_MS = 400;
const OUTAGE_POLL_MS = 2_000;
/** Lists and totals scan the shop, so the larger it is, the longer they wait after a change: 20 s at 100,000 SKUs. */
const RESCAN_MS_PER_SKU = 0.2;

interface InventoryRequest {
  filter: InventoryFilter;
  cursor: string | undefined;
  /** Chooses what to show, given the page. */
  select: (page: InventorySku[]) => InventorySku[];
  /** Keeps rows from coming, going or moving under the seller's hands. */
  holdRows: boolean;
}

export interface Inventory {
  page: Read<InventoryPage>;
  totals: InventoryTotals | undefined;
  lines: SkuLine[];
  stored: StoredSkus | undefined;
  refreshLines: () => Promise<unknown>;
}

/** Only the rows on screen are polled. The list and the totals are read again once that shows the shop has changed. */
export function useInventory({ filter, cursor, select, holdRows }: InventoryRequest): Inventory {
  const [heard, setHeard] = useState({ lastSeq: 0, rescanMs: LIVE_POLL_MS });
  const whenBehind = (seq: number | undefined): number | false =>
    seq !== undefined && seq < heard.lastSeq ? heard.rescanMs : false;

  const totals = useRead(
    "inventory-totals",
    { location: filter.location },
    { pollMs: (data) => whenBehind(data?.lastSeq) },
  ).data;
  const page = useRead(
    "inventory",
    { ...filter, cursor },
    { held: holdRows, pollMs: (data) => !holdRows && whenBehind(data?.stored.lastSeq) },
  );
  const skus = select(page.data?.stored.skus ?? []);
  const live = useRead(
    "inventory-live",
    { keys: skus.map(({ key }) => key) },
    {
      fleeting: true,
      pollMs: (data) => (data?.stored && data.redis ? LIVE_POLL_MS : OUTAGE_POLL_MS),
    },
  );

  const lastSeq = live.data?.stored?.lastSeq ?? 0;
  if (lastSeq > heard.lastSeq) {
    setHeard({ lastSeq, rescanMs: Math.max(LIVE_POLL_MS, (totals?.views.all ?? 0) * RESCAN_MS_PER_SKU) });
  }

  const newest = live.data && !live.outdated ? live.data : page.data;
  return {
    page,
    totals,
    lines: newest ? withLiveStock(skus, newest) : [],
    stored: newest?.stored ?? page.data?.stored,
    refreshLines: live.refetch,
  };
}
