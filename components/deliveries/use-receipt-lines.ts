import { useRead } from "@/components/data/use-read";
import type { ReceiptLine } from "@/lib/stock/records/delivery";
import type { Refusal } from "@/lib/stock/results";
import type { ListedReceipt } from "@/lib/stock/views/deliveries";

const CATCH_UP_MS = 1_000;

/** A receipt's lines, one for each SKU and cost. They are read apart where the delivery came without them. */
export function useReceiptLines(
  deliveryId: string,
  receipt: ListedReceipt,
  wanted = true,
): { lines: ReceiptLine[] | undefined; refusal: Refusal | null } {
  const isCurrent = (data?: { receipt: { correctedAt: string | null } }): boolean =>
    (data?.receipt.correctedAt ?? "") >= (receipt.correctedAt ?? "");
  const { data, refusal } = useRead(
    "receipt",
    { deliveryId, receiptId: receipt.id },
    { enabled: wanted && !receipt.lines, pollMs: (read) => !isCurrent(read) && CATCH_UP_MS },
  );
  const lines = receipt.lines ?? (isCurrent(data) ? data?.receipt.lines : undefined);
  return { lines: lines && byCost(lines), refusal };
}

function byCost(lines: ReceiptLine[]): ReceiptLine[] {
  const merged = new Map<string, ReceiptLine>();
  for (const line of lines) {
    const key = `${line.sku}\n${line.unitCost}`;
    const { quantity = 0, damaged = 0 } = merged.get(key) ?? {};
    merged.set(key, { ...line, quantity: quantity + line.quantity, damaged: damaged + line.damaged });
  }
  return [...merged.values()];
}
