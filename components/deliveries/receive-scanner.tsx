import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { GiveBarcodeDialog } from "@/components/scan/give-barcode-dialog";
import { ScanField } from "@/components/scan/scan-field";
import { signalScan } from "@/components/scan/signal";
import { useScanLookup } from "@/components/scan/use-scan-lookup";
import { Button } from "@/components/ui/button";
import { Switch } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { useWording } from "@/components/wording/use-wording";
import { awaited } from "@/lib/stock/delivery";
import type { DeliveryView } from "@/lib/stock/views/deliveries";
import { type ReceiptDraft, unitsIn } from "./receipt";

interface ReceiveScannerProps {
  delivery: DeliveryView["delivery"];
  receipt: ReceiptDraft;
  disabled: boolean;
  /** Told 1 as a look-up starts, and −1 as it ends. */
  onWaiting: (change: number) => void;
}

interface Trouble {
  message: string;
  /** A barcode that no SKU has. */
  unknown?: string;
}

/** Each scan is one unit. */
export function ReceiveScanner({ delivery, receipt, disabled, onWaiting }: ReceiveScannerProps): ReactNode {
  const t = useTranslations();
  const wording = useWording();
  const lookUp = useScanLookup();
  const [asDamaged, setAsDamaged] = useState(false);
  const [last, setLast] = useState<{ message: string; isOver: boolean }>();
  // It stays through later scans, since whoever scans is looking at the boxes.
  const [trouble, setTrouble] = useState<Trouble>();
  const [giving, setGiving] = useState<string>();

  function refuse(found: Trouble): void {
    signalScan(false);
    setTrouble(found);
  }

  async function scan(text: string): Promise<void> {
    onWaiting(1);
    const found = await lookUp(text);
    onWaiting(-1);
    if (!found.ok && found.code === "sku_not_found")
      return refuse({ message: t("scan.unknown", { text }), unknown: text });
    if (!found.ok)
      return refuse({ message: t("deliveries.receive.notCounted", { text, why: wording.refusal(found) }) });
    const sku = found.sku.code;
    const line = delivery.lines.find((each) => each.sku === sku);
    if (!line) return refuse({ message: t("deliveries.receive.notOnIt", { sku }) });
    const entry = receipt.latest(sku);
    const [count, left] = [unitsIn(entry.quantity) + 1, awaited(line)];
    if (delivery.from && count > left) return refuse({ message: t("deliveries.receive.allThere", { sku }) });

    const damaged = unitsIn(entry.damaged) + Number(asDamaged);
    receipt.change([[sku, { quantity: `${count}`, damaged: damaged ? `${damaged}` : "" }]]);
    signalScan(true);
    setLast({ message: t("deliveries.receive.scanned", { sku, count, left, damaged }), isOver: count > left });
  }

  return (
    <div className="grid gap-3">
      <ScanField onScan={scan} disabled={disabled} />
      <Switch
        label={t("deliveries.receive.asDamaged")}
        checked={asDamaged}
        onChange={(event) => setAsDamaged(event.target.checked)}
      />
      {last && <Notice tone={last.isOver ? "warn" : "good"}>{last.message}</Notice>}
      {trouble && (
        <Notice tone="bad">
          {trouble.message}
          <div className="mt-2 flex flex-wrap gap-2 text-ink">
            {trouble.unknown && (
              <Button size="sm" onClick={() => setGiving(trouble.unknown)}>
                {t("scan.give.open")}
              </Button>
            )}
            <Button size="sm" onClick={() => setTrouble(undefined)}>
              {t("common.close")}
            </Button>
          </div>
        </Notice>
      )}
      {giving && (
        <GiveBarcodeDialog
          barcode={giving}
          onGiven={(code) => {
            setTrouble(undefined);
            void scan(code);
          }}
          onClose={() => setGiving(undefined)}
        />
      )}
    </div>
  );
}
