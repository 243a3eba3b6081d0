// What a seller is asked before a receipt that looks like a mistake.
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { unitsOf } from "@/components/orders/line-list";
import { Button } from "@/components/ui/button";
import { Dialog, DialogFooter } from "@/components/ui/dialog";
import { useTimeFormat } from "@/components/ui/time";
import { useMoney } from "@/components/ui/use-money";
import { useWording } from "@/components/wording/use-wording";
import type { ListedReceipt } from "@/lib/stock/views/deliveries";
import type { Doubt } from "@/lib/stock/views/receiving";
import { groupBy } from "@/lib/util/group-by";

const NAMED = 5;

/** Who has received what since this receipt was begun. */
export function Rivals({ rivals }: { rivals: ListedReceipt[] }): ReactNode {
  const t = useTranslations("deliveries.ask");
  const format = useFormatter();
  const formatTime = useTimeFormat();
  const wording = useWording();
  return rivals.slice(0, NAMED).map(({ id, actor, at, lines = [], units }) => {
    const bySku = [...groupBy(lines, ({ sku }) => sku)];
    const what =
      bySku[0] && bySku.length <= NAMED
        ? format.list(bySku.map(([sku, own]) => t("unitsOf", { sku, units: unitsOf(own) })))
        : t("units", { units: units ?? 0 });
    return <p key={id}>{t("rival", { who: wording.actor(actor), at: formatTime(at), what })}</p>;
  });
}

interface QuestionsProps {
  rivals: ListedReceipt[];
  doubts: (Doubt & { sku: string })[];
  units: number;
  currency: string;
  disabled: boolean;
  onConfirm: () => void;
  onDiscard: () => void;
  onClose: () => void;
}

export function Questions({
  rivals,
  doubts,
  units,
  currency,
  disabled,
  onConfirm,
  onDiscard,
  onClose,
}: QuestionsProps): ReactNode {
  const t = useTranslations("deliveries.ask");
  const money = useMoney(currency);
  return (
    <Dialog title={t(rivals[0] ? "sameBox" : "far")} size="md" onClose={onClose}>
      <div className="wrap-anywhere grid gap-2">
        <Rivals rivals={rivals} />
        {doubts.map((doubt) => (
          <p key={`${doubt.kind} ${doubt.sku}`}>
            {doubt.kind === "quantity"
              ? t("quantity", doubt)
              : t("cost", { sku: doubt.sku, typed: money.each(doubt.unitCost), ordered: money.each(doubt.ordered) })}
          </p>
        ))}
        {rivals[0] && <p className="text-muted">{t("twice")}</p>}
      </div>
      <DialogFooter>
        <Button onClick={onClose}>{t("back")}</Button>
        {rivals[0] && <Button onClick={onDiscard}>{t("discard")}</Button>}
        <Button variant="primary" disabled={disabled} onClick={onConfirm}>
          {t(rivals[0] ? "receiveToo" : "receiveAnyway", { units })}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
