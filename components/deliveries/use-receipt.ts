// A receipt as it is being typed and scanned. A SKU has one row, however many costs it was ordered at.

import { useTranslations } from "next-intl";
import { useState } from "react";
import type { WriteInput } from "@/components/data/use-cases";
import { type LineEntry, slimSku, useEntry } from "@/components/lines/use-entry";
import { type Sheet, type Tally, useSheet } from "@/components/lines/use-sheet";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { plainAmount } from "@/lib/stock/numbers/decimal";
import { type DeliveryView, type ListedReceipt, type NamedLine, totalsOf } from "@/lib/stock/views/deliveries";
import type { Arrival } from "@/lib/stock/views/receiving";
import { groupBy } from "@/lib/util/group-by";
import { typedCost } from "./typed-cost";

/** Its quantity includes the damaged units and the free ones. */
export interface Arrived extends Tally {
  damaged: string;
  free?: string;
  cost: string;
}

export interface ReceiptRow {
  arrived: Arrived;
  /** The SKU's lines on the order. There are none if it has been taken off since it was entered. */
  own: NamedLine[];
}

interface Details {
  scansDamaged?: boolean;
  showsFree?: boolean;
  /** The id of the latest receipt when this one was begun. */
  seen?: string | null;
}

interface Receipt {
  sheet: Sheet<Arrived, Details, WriteInput<"receiveDelivery">>;
  entry: LineEntry<Arrived>;
  rows: ReceiptRow[];
  /** Those that have been made since this one was begun, and may be of the same units. */
  rivals: ListedReceipt[];
  /** Empties the sheet. The next receipt is begun after the one of that id. */
  startOver: (seen: string | null) => void;
}

const DAMAGED = "damaged";

export function arrivalOf({ text, damaged, free, cost }: Arrived): Arrival {
  return {
    quantity: unitsIn(text),
    damaged: unitsIn(damaged),
    free: free?.trim() ? unitsIn(free) : undefined,
    unitCost: typedCost(cost).unitCost ?? undefined,
  };
}

export function useReceipt({ delivery, receipts }: DeliveryView): Receipt {
  const t = useTranslations("deliveries.receive");
  const name = `arrived:${delivery.id}`;
  const [seenHere, setSeenHere] = useState(receipts[0]?.id ?? null);
  const sheet = useSheet<Arrived, Details, WriteInput<"receiveDelivery">>(name, {
    start: { tallies: [], details: { seen: seenHere } },
  });
  const ordered = groupBy(delivery.lines, ({ key }) => key);
  const entry = useEntry<Arrived>({
    name,
    sheet,
    skuOf: slimSku,
    lists: "replace",
    modeOf: () => (sheet.current().details?.scansDamaged ? DAMAGED : undefined),
    lineOf({ sku, total, units, earlier, mode, unitCost }) {
      const own = ordered.get(sku.key);
      if (!own) return t("notOnIt", { sku: sku.code });
      const { left } = totalsOf(own);
      if (delivery.from && total > left) return t("allThere", { sku: sku.code, left });
      const damaged = mode === DAMAGED ? `${unitsIn(earlier?.damaged) + units}` : (earlier?.damaged ?? "");
      const cost = unitCost && !delivery.from ? plainAmount(unitCost) : (earlier?.cost ?? "");
      return { sku, text: `${total}`, damaged, free: earlier?.free, cost };
    },
  });

  const rows = [...ordered].map(([key, own]): ReceiptRow => {
    const sku = { key, code: own[0]?.sku ?? key, name: own[0]?.name ?? "" };
    return { own, arrived: { text: "", damaged: "", cost: "", ...sheet.byKey.get(key), sku } };
  });
  for (const arrived of sheet.tallies) if (!ordered.has(arrived.sku.key)) rows.push({ arrived, own: [] });

  const { seen = seenHere } = sheet.details ?? {};
  const entered = new Set(rows.flatMap(({ arrived }) => (unitsIn(arrived.text) > 0 ? arrived.sku.code : [])));
  const seenAt = receipts.findIndex(({ id }) => id === seen);
  const rivals = (seenAt < 0 ? receipts : receipts.slice(0, seenAt)).filter(
    ({ id, lines }) =>
      id !== sheet.sent?.receipt.id && (lines?.some(({ sku }) => entered.has(sku)) ?? entered.size > 0),
  );

  function startOver(after: string | null): void {
    setSeenHere(after);
    sheet.replace(undefined);
    entry.dismissReport();
  }
  return { sheet, entry, rows, rivals, startOver };
}
