import { useRead } from "@/components/data/use-read";
import type { InventoryView } from "@/lib/stock/views/inventory";

/** Whether a search finds anything in a view of the inventory. Undefined until that is known, and without a search. */
export function useHasMatches(view: InventoryView, q: string | false): boolean | undefined {
  const { data, outdated } = useRead("inventory", { q: q || "", view }, { enabled: Boolean(q) });
  return q && data && !outdated ? data.stored.skus.length > 0 : undefined;
}
