import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useKept } from "@/components/data/use-kept";
import { useSheet } from "@/components/lines/use-sheet";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { boxOf } from "./use-parcel";

/** The order on the packing bench. */
export function useBenchOrder(): ReturnType<typeof useKept<string>> {
  return useKept<string>("packing-order");
}

/** A stop, where the order on the bench is among those that have nothing to ship now, and its box is not empty. */
export function useLeftBox(leftOut: string[]): ReactNode {
  const t = useTranslations();
  const [id = ""] = useBenchOrder();
  const box = useSheet(boxOf(id));
  const packed = box.tallies.filter(({ text }) => unitsIn(text) > 0);
  // A shipment that had no answer explains why it has nothing left.
  if (!leftOut.includes(id) || box.sent || packed.length === 0) return undefined;
  const lines = packed.map(({ sku, text }) => t("orders.line", { sku: sku.code, quantity: unitsIn(text) })).join(", ");
  return (
    <Notice
      tone="bad"
      className="max-w-2xl"
      action={
        <Button size="sm" onClick={() => box.replace(undefined)}>
          {t("picking.takenOut")}
        </Button>
      }
    >
      {t("picking.leftBox", { id, lines })}
    </Notice>
  );
}
