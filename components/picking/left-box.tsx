import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useKept } from "@/components/data/use-kept";
import { useSheet } from "@/components/lines/use-sheet";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { unitsIn } from "@/lib/stock/numbers/counts";
import type { Picking } from "@/lib/stock/picking";
import { boxOf } from "./use-parcel";

/** The order on the packing bench. */
export function useBenchOrder(): ReturnType<typeof useKept<string>> {
  return useKept<string>("packing-order");
}

/** A stop, where the order on the bench is among those that have nothing to ship now, and its box is not empty. */
export function useLeftBox(picking?: Picking): ReactNode {
  const t = useTranslations();
  const [id = ""] = useBenchOrder();
  const box = useSheet(boxOf(id));
  const packed = box.tallies.filter(({ text }) => unitsIn(text) > 0);
  const isWaiting = picking?.waiting.includes(id);
  // A shipment that had no answer explains why it has nothing left.
  if (!(isWaiting || picking?.leftOut.includes(id)) || box.sent || packed.length === 0) return undefined;
  const lines = packed.map(({ sku, text }) => t("orders.line", { sku: sku.code, quantity: unitsIn(text) })).join(", ");
  return (
    <TakeOut onDone={() => box.replace(undefined)}>
      {t(isWaiting ? "picking.waitingBox" : "picking.leftBox", { id, lines })}
    </TakeOut>
  );
}

/** Says what must come out of the box. */
export function TakeOut({ onDone, children }: { onDone: () => void; children: ReactNode }): ReactNode {
  const t = useTranslations("picking");
  return (
    <Notice
      tone="bad"
      className="max-w-2xl"
      action={
        <Button size="sm" onClick={onDone}>
          {t("takenOut")}
        </Button>
      }
    >
      {children}
    </Notice>
  );
}
