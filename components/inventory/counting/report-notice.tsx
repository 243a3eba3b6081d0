import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { LocationSelect } from "@/components/locations/location-select";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { GiveBarcodeDialog } from "../dialogs";
import { ShortOrders } from "./short-orders";

/** What came of a paste, a scan or a save. It stays above the grid. */
export interface GridReport {
  tone: "info" | "warn";
  sentences: string[];
  /** Names the orders that a SKU cannot fill. */
  shortage?: { sku: string; short: number };
  /** Offers the locations, for a paste that names none. */
  asksLocation?: boolean;
  /** Offers to give this barcode to a SKU. */
  unknownBarcode?: string;
}

interface ReportNoticeProps {
  report: GridReport;
  onLocation: (id: string) => void;
  onGiven: (barcode: string) => void;
}

export function ReportNotice({ report, onLocation, onGiven }: ReportNoticeProps): ReactNode {
  const t = useTranslations("inventory.paste");
  return (
    <Notice tone={report.tone}>
      {report.sentences.map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
      {report.shortage && <ShortOrders {...report.shortage} />}
      {report.asksLocation && (
        <LocationSelect
          aria-label={t("countedAt")}
          blank={t("countedAt")}
          className="mt-2 max-w-64"
          onChange={(event) => onLocation(event.target.value)}
        />
      )}
      {report.unknownBarcode && (
        <div className="mt-2 text-ink">
          <GiveBarcodeButton barcode={report.unknownBarcode} onGiven={onGiven} />
        </div>
      )}
    </Notice>
  );
}

export function GiveBarcodeButton({
  barcode,
  onGiven,
}: {
  barcode: string;
  onGiven: (barcode: string) => void;
}): ReactNode {
  const t = useTranslations("inventory");
  const [giving, setGiving] = useState(false);
  if (!useShop().can("staff")) return null;
  return (
    <>
      <Button onClick={() => setGiving(true)}>{t("giveBarcode")}</Button>
      {giving && (
        <GiveBarcodeDialog barcode={barcode} onGiven={() => onGiven(barcode)} onClose={() => setGiving(false)} />
      )}
    </>
  );
}
