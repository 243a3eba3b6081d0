import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useShopAction } from "@/components/data/use-action";
import type { WriteInput } from "@/components/data/use-cases";
import { Dialog } from "@/components/ui/dialog";
import { toLocalInput } from "@/components/ui/local-time";
import { Notice } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import { unitsIn } from "@/lib/stock/numbers/counts";
import type { SaleItemView, SaleView } from "@/lib/stock/views/sales";
import { BlockedBundles } from "./blocked-bundles";
import { OpenSaleWarning } from "./open-sale-warning";
import type { QuotaRow } from "./quota-rows";
import { SaleForm, type SaleTaskProps } from "./sale-form";
import { isOver } from "./sale-phase";
import { changedTime, LimitField, onTheHour, SkuFields, TimeFields, useTerms } from "./terms-fields";

const HOUR_MS = 3_600_000;

/** Also starts again a sale that is over. `plannedEndMs` is the end that it had before it was cut short. */
export function EditDialog({
  sale,
  plannedEndMs,
  onReload,
  onClose,
}: SaleTaskProps & { plannedEndMs?: number }): ReactNode {
  const t = useTranslations("sales");
  const toast = useToast();
  const edit = useShopAction("editSale");
  const [mode] = useState(isOver(sale.phase) ? ("restart" as const) : ("edit" as const));
  const terms = useTerms(
    () => ({
      rows: sale.items.map(rowOf),
      limit: `${sale.perBuyerLimit ?? ""}`,
      start: toLocalInput(new Date(sale.startsAt)),
      end: mode === "restart" ? laterEnd(sale, plannedEndMs) : toLocalInput(new Date(sale.endsAt)),
    }),
    edit.reset,
  );
  /** Undefined until pausing has been offered and taken. */
  const [pauses, setPauses] = useState<boolean>();
  const leaving = sale.items.filter(({ sku }) => !terms.rows.some(({ code }) => code === sku));
  const limit = unitsIn(terms.limit) || null;
  const hasSameItems =
    leaving.length === 0 &&
    terms.items.every(({ sku, quota }) => sale.items.some((item) => item.sku === sku && item.quota === quota));
  const changes = {
    items: hasSameItems ? undefined : terms.items,
    perBuyerLimit: limit === sale.perBuyerLimit ? undefined : limit,
    startsAt: changedTime(terms.start, sale.startsAt),
    endsAt: changedTime(terms.end, sale.endsAt),
    paused: pauses || undefined,
  };

  function input(): WriteInput<"editSale"> | undefined {
    const isValid = terms.check(sale.paused && !changes.endsAt);
    return isValid ? { saleId: sale.id, expectedVersion: sale.version, ...changes } : undefined;
  }

  function keepLeaving(): void {
    terms.add(leaving.map(rowOf));
    if (!sale.paused) setPauses(true);
  }

  return (
    <Dialog
      size="md"
      title={t(`${mode}.title`, { id: sale.id })}
      description={t(`${mode}.help`, { exclusive: `${sale.exclusive}` })}
      onClose={onClose}
    >
      <SaleForm
        action={edit}
        input={input}
        onDone={() => {
          toast(t(`${mode}.done`));
          onClose();
        }}
        submitLabel={t(pauses ? "edit.submitAndPause" : `${mode}.submit`)}
        disabled={Object.values(changes).every((value) => value === undefined)}
        onCancel={onClose}
        onReload={onReload}
      >
        <TimeFields terms={terms} endHint={sale.exclusive && !sale.paused && t("edit.thenOpen")} />
        <SkuFields terms={terms} />
        <BlockedBundles terms={terms} exclusive={sale.exclusive} saleId={sale.id} />
        {sale.exclusive && mode === "edit" && leaving.length > 0 && (
          <OpenSaleWarning
            items={leaving}
            offer={{
              label: t(sale.paused ? "edit.keep" : "edit.keepAndPause", { count: leaving.length }),
              onClick: keepLeaving,
            }}
          />
        )}
        {pauses !== undefined && (
          <label className="flex items-center gap-2">
            <input type="checkbox" className="size-4" checked={pauses} onChange={() => setPauses(!pauses)} />
            {t("edit.pause")}
          </label>
        )}
        <LimitField terms={terms} />
        {limit !== null && sale.perBuyerLimit === null && (
          <Notice>{t("edit.newLimit", { uncounted: sale.countsBuyers ? 0 : sale.sold })}</Notice>
        )}
      </SaleForm>
    </Dialog>
  );
}

function rowOf({ sku, productName, name, available, preorderable, isBundle, quota, sold }: SaleItemView): QuotaRow {
  return { code: sku, productName, name, available, preorderable, isBundle, sold, quota: `${quota}` };
}

function laterEnd({ startsAt }: SaleView, plannedEndMs = 0): string {
  if (plannedEndMs > Date.now()) return toLocalInput(new Date(plannedEndMs));
  const startsAtMs = Date.parse(startsAt);
  return startsAtMs > Date.now() ? toLocalInput(new Date(startsAtMs + HOUR_MS)) : onTheHour(2);
}
