import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { useRead } from "@/components/data/use-read";
import { WriteForm } from "@/components/data/write-form";
import { useLocations } from "@/components/locations/use-locations";
import { unitsOf } from "@/components/orders/line-list";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { LoadingState } from "@/components/ui/states";
import { useTimeFormat } from "@/components/ui/time";
import { useToast } from "@/components/ui/toast";
import { useMoney } from "@/components/ui/use-money";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { useWording } from "@/components/wording/use-wording";
import { totalCost } from "@/lib/stock/numbers/decimal";
import type { ReceiptLine } from "@/lib/stock/records/delivery";
import { SET_ASIDE } from "@/lib/stock/records/location";
import type { DeliveryView, ListedReceipt } from "@/lib/stock/views/deliveries";
import { asFarAsAllowed, previewCorrection, type SkuChange } from "@/lib/stock/views/delivery-mends";
import type { GivenUnits } from "@/lib/stock/views/orders";
import { groupBy } from "@/lib/util/group-by";
import { sumOf } from "@/lib/util/sum-of";
import { CorrectionRows, type Row, rowOf, rowReader } from "./correction-rows";
import { Effects } from "./effects";
import { useGivenUnits } from "./use-given-units";
import { useReceiptLines } from "./use-receipt-lines";
import { useWhenApplied } from "./use-when-applied";

const NAMED = 3;

interface CorrectDialogProps {
  view: DeliveryView;
  receipt: ListedReceipt;
  onClose: () => void;
}

export function CorrectDialog({ view, receipt, onClose }: CorrectDialogProps): ReactNode {
  const t = useTranslations("deliveries.correct");
  const toast = useToast();
  const wording = useWording();
  const formatTime = useTimeFormat();
  const money = useMoney(view.currency);
  const correct = useShopAction("correctReceipt");
  /** By SKU. The others follow the receipt, which someone else may correct meanwhile. */
  const [edits, setEdits] = useState(new Map<string, Row[]>());
  const { delivery } = view;
  const read = useReceiptLines(delivery.id, receipt);
  const was = read.lines ?? [];
  const earlier = groupBy(was, ({ sku }) => sku);
  const rows = new Map([...[...earlier].map(([sku, own]): [string, Row[]] => [sku, own.map(rowOf)]), ...edits]);

  const lineOf = rowReader(delivery);
  const restated = new Map<string, ReceiptLine[]>();
  for (const [sku, own] of edits) {
    const all = own.map((row) => lineOf(sku, row));
    const some = all.filter(({ quantity }) => quantity > 0);
    const before = (earlier.get(sku) ?? []).map((line) => lineOf(sku, rowOf(line)));
    if (JSON.stringify(some) !== JSON.stringify(before)) restated.set(sku, some[0] ? some : all.slice(0, 1));
  }
  const lines = [...restated.values()].flat();
  const after = [...was.filter(({ sku }) => !restated.has(sku)), ...lines];
  const preview = previewCorrection(delivery, was, lines);
  const { given, again } = useGivenUnits(delivery, receipt.id, preview.changes);
  const hasCosts = [...was, ...after].every(({ unitCost, quantity }) => unitCost || quantity === 0);

  function edit(changed: [sku: string, rows: Row[]][]): void {
    setEdits(new Map([...edits, ...changed]));
    correct.reset();
  }

  function finish(): void {
    toast(t("done"));
    onClose();
  }
  useWhenApplied(view, correct.pending ? undefined : correct.unanswered?.correction.id, finish);

  const { refusal } = correct;
  const problems = (refusal && "lines" in refusal && refusal.lines) || [];
  const isShort = problems.some(({ code }) => code === "below_pending" || code === "location_short");

  return (
    <Dialog
      title={t("title")}
      description={t("help", { at: formatTime(receipt.at), who: wording.actor(receipt.actor) })}
      size="lg"
      onClose={onClose}
    >
      {!read.lines && (read.refusal ? <RefusalNotice refusal={read.refusal} /> : <LoadingState />)}
      {read.lines && (
        <WriteForm
          action={correct}
          input={() => ({
            deliveryId: delivery.id,
            receiptId: receipt.id,
            correction: {
              id: newId(),
              // Without null, a cost that was cleared would be kept.
              lines: lines.map((line) => ({ ...line, unitCost: line.unitCost ?? null })),
              expectedVersion: delivery.version,
            },
          })}
          explained={isShort}
          onDone={finish}
          submitLabel={t("submit")}
          disabled={lines.length === 0 && !correct.unanswered}
          onlyByButton
          onCancel={onClose}
        >
          <CorrectionRows delivery={delivery} rows={rows} onChange={(sku, own) => edit([[sku, own]])} />
          {isShort && refusal ? (
            <Notice tone="bad">
              <p>{wording.refusal(refusal)}</p>
              <Furthest delivery={delivery} restated={restated} changes={preview.changes} given={given} onTake={edit} />
            </Notice>
          ) : (
            lines.length > 0 && (
              <Effects delivery={delivery} preview={preview}>
                {again.map((text) => (
                  <li key={text}>{text}</li>
                ))}
                {hasCosts && totalCost(was) !== totalCost(after) && (
                  <li>{t("paid", { was: money.sum(totalCost(was)), now: money.sum(totalCost(after)) })}</li>
                )}
              </Effects>
            )
          )}
        </WriteForm>
      )}
    </Dialog>
  );
}

interface FurthestProps {
  delivery: DeliveryView["delivery"];
  restated: Map<string, ReceiptLine[]>;
  changes: SkuChange[];
  given: GivenUnits[];
  onTake: (rows: [sku: string, rows: Row[]][]) => void;
}

/** From the stock, since a refusal gives only the first limit that each SKU meets. */
function Furthest({ delivery, restated, changes, given, onTake }: FurthestProps): ReactNode {
  const t = useTranslations("deliveries.correct");
  const format = useFormatter();
  const sells = useLocations().selling.some(({ id }) => id === delivery.to);
  const keyOf = new Map(delivery.lines.map(({ sku, key }) => [sku, key]));
  const keys = changes.flatMap(({ sku }) => keyOf.get(sku) ?? []);
  const there = useRead("aisle-skus", { location: delivery.to, keys }, { fleeting: true }).data;
  const aside = useRead("aisle-skus", { location: SET_ASIDE, keys }, { fleeting: true }).data;
  if (!there || !aside) return null;
  const regained = new Map(given.map(({ sku, units, free }) => [sku, units + free]));
  const spareThere = new Map(
    there.skus.map(({ key, code, units, available }) => [
      key,
      sells ? Math.min(units, regained.get(code) ?? available) : units,
    ]),
  );
  const spareAside = new Map(aside.skus.map(({ key, units }) => [key, units]));
  const raised = changes.flatMap((change) => {
    const [key, asked] = [keyOf.get(change.sku) ?? "", restated.get(change.sku) ?? []];
    const lines = asFarAsAllowed(asked, change, { there: spareThere.get(key) ?? 0, aside: spareAside.get(key) ?? 0 });
    return JSON.stringify(lines) !== JSON.stringify(asked) ? { sku: change.sku, lines } : [];
  });
  if (raised.length === 0) return null;
  const named = raised
    .slice(0, NAMED)
    .map(({ sku, lines }) =>
      t("lowestOf", { sku, units: unitsOf(lines), damaged: sumOf(lines, ({ damaged }) => damaged) }),
    );
  return (
    <>
      <p className="mt-1">{t("lowest", { list: format.list(named), more: raised.length - named.length })}</p>
      <Button
        size="sm"
        className="mt-2 text-ink"
        onClick={() => onTake(raised.map(({ sku, lines }) => [sku, lines.map(rowOf)]))}
      >
        {t("takeLowest")}
      </Button>
    </>
  );
}
