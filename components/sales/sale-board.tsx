import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { StockChart } from "@/components/sku/stock-chart";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Chart } from "@/components/ui/chart";
import { CopyField } from "@/components/ui/copy-field";
import { Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { Stat, Stats } from "@/components/ui/stat";
import { useTimeFormat } from "@/components/ui/time";
import { sellable } from "@/lib/stock/views/sale-stock";
import type { SaleView, SaleWatch } from "@/lib/stock/views/sales";
import { sumOf } from "@/lib/util/sum-of";
import { ItemsTable } from "./sale-items";
import { mayStillSell } from "./sale-phase";

const MAX_WARNINGS = 3;

export function SaleBoard({ sale, pace }: SaleWatch): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const formatSecond = useTimeFormat("time");
  const [chosen, setChosen] = useState(sale.sku);
  const { sku, items, phase, quota, sold, paid, refused, available } = sale;
  // A bundle has no history of units.
  const stocked = items.filter(({ isBundle }) => !isBundle);
  const charted = (stocked.find((item) => item.sku === chosen) ?? stocked[0])?.sku;
  const preorderable = sumOf(items, (item) => item.preorderable ?? 0);
  const hasStarted =
    phase === "paused" ? Date.parse(sale.startsAt) <= Date.now() : phase !== "scheduled" && phase !== "calledOff";
  const left = quota - sold;
  const short = mayStillSell(phase) ? items.filter((item) => sellable(item) < item.quota - item.sold) : [];
  const peak = Math.max(0, ...pace.map(({ orders }) => orders));
  return (
    <>
      {phase === "archived" && <Notice tone="bad">{t("sales.archived", { sku })}</Notice>}
      {phase === "paused" && <Notice>{t("sales.pause.now", { exclusive: `${sale.exclusive}` })}</Notice>}
      {short.length > 0 && (
        <Notice tone="warn">
          {short.slice(0, MAX_WARNINGS).map((item) => (
            <p key={item.sku}>
              {item.heldPart
                ? t("sales.partHeld", { bundle: item.sku, ...item.heldPart })
                : t(item.isBundle ? "sales.shortBundle" : item.preorderable ? "sales.shortPreorders" : "sales.short", {
                    sku: item.sku,
                    available: item.available,
                    preorderable: item.preorderable ?? 0,
                    left: item.quota - item.sold,
                  })}
            </p>
          ))}
          {short.length > MAX_WARNINGS && <p>{t("sales.moreShort", { count: short.length - MAX_WARNINGS })}</p>}
        </Notice>
      )}
      <Stats>
        <Stat label={t("sales.sold")} value={format.number(sold)} hint={t("sales.soldHint", { quota })} />
        <Stat label={t("sales.paid")} value={format.number(paid)} hint={t("sales.paidHint", { count: sold - paid })} />
        <Stat
          label={t("sales.left")}
          value={format.number(left)}
          hint={t("sales.leftHint", { count: available, preorderable })}
        />
        <Stat label={t("sales.refused")} value={format.number(refused)} hint={t("sales.refusedHint")} />
        <Stat
          label={t("sales.pace")}
          value={format.number(pace.at(-1)?.orders ?? 0)}
          hint={peak > 0 && t("sales.peak", { count: peak })}
        />
      </Stats>
      {items.length > 1 ? (
        <Card>
          <ItemsTable sale={sale} />
        </Card>
      ) : (
        <Progress label={t("sales.sold")} value={sold} max={quota} />
      )}
      {hasStarted && (charted || pace.length > 0) && (
        <div className="grid gap-4 lg:auto-cols-fr lg:grid-flow-col">
          {pace.length > 0 && (
            <Card>
              <CardHeader title={t("sales.paceChart")} />
              <CardBody>
                <Chart
                  label={t("sales.paceChart")}
                  kind="bar"
                  points={pace}
                  x="atMs"
                  formatX={formatSecond}
                  series={[{ key: "orders", label: t("sales.pace"), colour: "accent" }]}
                />
              </CardBody>
            </Card>
          )}
          {charted && (
            <Card>
              <CardHeader
                title={t("sales.stockChart")}
                actions={
                  items.length > 1 && (
                    <Select
                      aria-label={t("stock.sku")}
                      className="-my-2 max-w-44"
                      value={charted}
                      onChange={(event) => setChosen(event.target.value)}
                    >
                      {stocked.map((item) => (
                        <option key={item.sku} value={item.sku}>
                          {item.sku}
                        </option>
                      ))}
                    </Select>
                  )
                }
              />
              <CardBody>
                <StockChart code={charted} from={sale.startsAt} to={sale.paused ? undefined : sale.endsAt} />
              </CardBody>
            </Card>
          )}
        </div>
      )}
      {mayStillSell(phase) && (
        <Card>
          <CardHeader
            title={t("sales.join")}
            description={t(sale.exclusive ? "sales.joinExclusive" : "sales.joinHelp")}
          />
          <CardBody>
            {preorderable > 0 && <p className="mb-3 text-[13px] text-muted">{t("sales.joinPreorders")}</p>}
            <CopyField label="POST /api/v1/orders" text={exampleOrder(sale)} />
          </CardBody>
        </Card>
      )}
    </>
  );
}

function exampleOrder({ id, sku, exclusive, items }: SaleView): string {
  const sale = exclusive ? undefined : id;
  const preorder = items.some(({ preorderable }) => preorderable) || undefined;
  return JSON.stringify({ id: "order-1", sale, buyer: "buyer-1", preorder, lines: [{ sku, quantity: 1 }] });
}
