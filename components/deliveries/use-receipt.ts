// A receipt as it is being typed and scanned.

import { useTranslations } from "next-intl";
import type { WriteInput } from "@/components/data/use-cases";
import { type LineEntry, slimSku, useEntry } from "@/components/lines/use-entry";
import { lineSku, type Sheet, type Tally, useSheet } from "@/components/lines/use-sheet";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { plainAmount } from "@/lib/stock/numbers/decimal";
import { awaited } from "@/lib/stock/records/delivery";
import { skuKey } from "@/lib/stock/records/sku";
import type { DeliveryView } from "@/lib/stock/views/deliveries";

/** Its quantity includes the damaged units. */
export interface Arrived extends Tally {
  damaged: string;
  cost: string;
}

type ReceiptRequest = WriteInput<"receiveDelivery">;
type Delivery = DeliveryView["delivery"];

interface Receipt {
  sheet: Sheet<Arrived, { scansDamaged: boolean }, ReceiptRequest>;
  entry: LineEntry<Arrived>;
  arrivedOf: (line: Delivery["lines"][number]) => Arrived;
}

const DAMAGED = "damaged";

export function useReceipt(delivery: Delivery): Receipt {
  const t = useTranslations("deliveries.receive");
  const name = `arrived:${delivery.id}`;
  const sheet: Receipt["sheet"] = useSheet(name);
  const ordered = new Map(delivery.lines.map((line) => [skuKey(line.sku), line]));
  const entry = useEntry<Arrived>({
    name,
    sheet,
    skuOf: slimSku,
    lists: "replace",
    modeOf: () => (sheet.current().details?.scansDamaged ? DAMAGED : undefined),
    lineOf({ sku, total, units, earlier, mode, unitCost }) {
      const line = ordered.get(sku.key);
      if (!line) return t("notOnIt", { sku: sku.code });
      if (delivery.from && total > awaited(line)) return t("allThere", { sku: sku.code, left: awaited(line) });
      const damaged = mode === DAMAGED ? `${unitsIn(earlier?.damaged) + units}` : (earlier?.damaged ?? "");
      const cost = unitCost && !delivery.from ? plainAmount(unitCost) : (earlier?.cost ?? "");
      return { sku, text: `${total}`, damaged, cost };
    },
  });
  return {
    sheet,
    entry,
    arrivedOf: ({ sku: code, name: own }) =>
      sheet.byKey.get(skuKey(code)) ?? { sku: lineSku(code, own), text: "", damaged: "", cost: "" },
  };
}
