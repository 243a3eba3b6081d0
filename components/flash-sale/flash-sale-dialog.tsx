import { Zap } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Loaded } from "@/components/data/loaded";
import { useShopAction } from "@/components/data/use-action";
import { useRead } from "@/components/data/use-read";
import { useShop } from "@/components/shell/shop";
import { pollWhileRunning, RunStatusLine, StartRefusal } from "@/components/simulator/run-status";
import { StockChart } from "@/components/simulator/stock-chart";
import { useWorkloadDraft, WorkloadFields } from "@/components/simulator/workload-fields";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { useTimeFormat } from "@/components/ui/time";
import { DEFAULT_WORKLOAD, type FlashSaleView, WORKLOAD_RANGES, type Workload } from "@/lib/stock/simulation";
import type { SaleView } from "@/lib/stock/views/sales";
import { FlashSaleButton } from "./flash-sale-button";
import { FlashSaleResult } from "./flash-sale-result";
import type { FlashSaleProps } from "./open-flash-sale";
import { ReleaseOrders } from "./release-orders";

export default function FlashSaleDialog({ sku, sale, onClose }: FlashSaleProps & { onClose: () => void }): ReactNode {
  const t = useTranslations("flashSale");
  const { demo } = useShop();
  const read = useRead("flash-sale", { sku }, { pollMs: pollWhileRunning });
  const description = sale
    ? t("onRehearsal", { skus: sale.items.length, quota: sale.quota, limit: sale.perBuyerLimit ?? 0 })
    : t(demo ? "onSku" : "onCopy");
  return (
    <Dialog
      size="lg"
      title={sale ? t("rehearsalTitle", { name: sale.id }) : t("title", { sku })}
      description={description}
      onClose={onClose}
    >
      <Loaded read={read}>{(view) => <FlashSale key={sale?.id} sku={sku} sale={sale} view={view} />}</Loaded>
    </Dialog>
  );
}

function FlashSale({ sku, sale, view }: FlashSaleProps & { view: FlashSaleView }): ReactNode {
  const t = useTranslations("flashSale");
  const start = useShopAction("launchFlashSale");
  const isOwn = view.run?.plan.sale?.id === sale?.id;
  const run = isOwn ? view.run : null;
  const { available } = sale ?? view;
  const draft = useWorkloadDraft(["buyers", "attempts", "units"], run?.plan ?? crowdFor(available, sale));
  const running = run?.status === "running";
  const heat = run?.heats[0];
  const keptFor = sale ? undefined : view.keptFor;
  const isTooEarly = keptFor?.phase === "scheduled";

  return (
    <div className="grid grid-cols-1 gap-4">
      {keptFor && <KeptForSale sku={sku} sale={keptFor} />}
      {sale?.items.some(({ isBundle }) => isBundle) && <Notice>{t("bundles")}</Notice>}
      {sale?.items.some(({ preorderable }) => preorderable) && <Notice>{t("preorders")}</Notice>}
      <Form onSubmit={() => draft.values && void start.run({ sku, ...draft.values, saleId: sale?.id })}>
        <div className="grid grid-cols-3 items-start gap-3 sm:grid-cols-[1fr_1fr_1fr_auto]">
          <WorkloadFields draft={draft} />
          <Button
            type="submit"
            variant="primary"
            className="col-span-full sm:col-span-1 sm:mt-[25px]"
            busy={start.pending || running}
            disabled={isTooEarly}
          >
            {!start.pending && !running && <Zap />}
            {t(sale ? "startRehearsal" : "start")}
          </Button>
        </div>
      </Form>
      {draft.values && !running && !keptFor && (
        <p className="-mt-2 text-[13px] text-muted">
          {t("demand", {
            orders: draft.values.buyers * draft.values.attempts,
            available: sale ? unitsOnSale(sale) : available,
          })}
        </p>
      )}
      <StartRefusal refusal={start.refusal} />
      {available === 0 && !running && view.simulatedOrders === 0 && <Notice tone="warn">{t("noStock")}</Notice>}
      {run && (
        <section aria-label={t("latest")} className="grid grid-cols-1 gap-4 border-t pt-4">
          <RunStatusLine run={run} />
          {heat?.outcome && <FlashSaleResult plan={run.plan} outcome={heat.outcome} />}
          {(heat || running) && <StockChart samples={heat?.samples ?? []} height={180} />}
        </section>
      )}
      {!sale && view.simulatedOrders > 0 && <ReleaseOrders sku={sku} orders={view.simulatedOrders} />}
    </div>
  );
}

function KeptForSale({ sku, sale }: Required<FlashSaleProps>): ReactNode {
  const t = useTranslations("flashSale");
  const formatTime = useTimeFormat();
  if (sale.phase !== "scheduled") return <Notice>{t("keptNow", { sku, sale: sale.id })}</Notice>;
  return (
    <Notice tone="warn">
      <div className="grid justify-items-start gap-2">
        {t("keptUntil", { sku, sale: sale.id, at: formatTime(sale.startsAt) })}
        <div className="text-ink">
          <FlashSaleButton sku={sale.sku} sale={sale} />
        </div>
      </div>
    </Notice>
  );
}

function unitsOnSale({ items }: SaleView): number {
  return items.reduce((units, { quota, available }) => units + Math.min(quota, available), 0);
}

/** About twice as many tries as there are units, so that the sale sells out. */
function crowdFor(available: number, sale?: SaleView): Workload {
  const units = sale ? unitsOnSale(sale) : available;
  const { attempts } = DEFAULT_WORKLOAD;
  const buyers = Math.ceil((2 * units) / Math.min(attempts, sale?.perBuyerLimit ?? attempts));
  const { max } = WORKLOAD_RANGES.buyers;
  return { ...DEFAULT_WORKLOAD, buyers: Math.min(Math.max(buyers, DEFAULT_WORKLOAD.buyers), max) };
}
