import { useRouter } from "next/navigation";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { SkuName } from "@/components/deliveries/parts";
import { ShopLink } from "@/components/shell/links";
import { useShop } from "@/components/shell/shop";
import { WaitingLink } from "@/components/sku/waiting-link";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { toLocalInput } from "@/components/ui/local-time";
import { Notice } from "@/components/ui/notice";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { useMoney } from "@/components/ui/use-money";
import { MAX_LINES } from "@/lib/stock/limits";
import { toMinor } from "@/lib/stock/numbers/decimal";
import {
  DEFAULT_LEAD_TIME_DAYS,
  type ReorderGroup,
  type ReorderRow,
  type ReorderSettings,
} from "@/lib/stock/views/reorder";
import { LeadTimeDialog } from "./lead-time-dialog";

interface SupplierCardProps {
  group: ReorderGroup;
  settings: ReorderSettings;
  currency: string;
  onSeeAll?: () => void;
}

export function SupplierCard({ group, settings, currency, onSeeAll }: SupplierCardProps): ReactNode {
  const t = useTranslations("reorder");
  const root = useTranslations();
  const format = useFormatter();
  const money = useMoney(currency);
  const shop = useShop();
  const router = useRouter();
  const draftOrder = useShopAction("draftReorder");
  const [editing, setEditing] = useState(false);
  const [leaving, setLeaving] = useState(false);
  const { supplier, leadTimeDays, skus, units, cost, rows, draft } = group;
  const name = supplier ?? root("deliveries.noSupplier");
  const lead = leadTimeDays ?? DEFAULT_LEAD_TIME_DAYS;
  const about = [
    t(leadTimeDays === null ? "assumedLeadTime" : "leadTime", { days: lead }),
    root("deliveries.totals", { skus, units }),
    toMinor(cost) > 0n && money.sum(cost),
  ];

  function sumOf(row: ReorderRow): string {
    const { quantity, packSize, lacking } = row;
    const sum = needIn({ ...row, quantity: lacking });
    return quantity === lacking ? sum : t("inPacks", { sum, packSize, quantity, packs: quantity / packSize });
  }

  function needIn(row: ReorderRow): string {
    const numbers = { ...row, waiting: row.waiting ?? 0 };
    if (row.sold === 0) return t(row.waiting ? "onlyWaiting" : "noPace", { ...numbers, days: settings.window });
    const days = row.inStockTenths / 10;
    if (row.thin) return t("thinSum", { ...numbers, evidence: t(`thin.${row.thin}`, { sold: row.sold, days }) });
    const pace = format.number(row.sold / days, { maximumFractionDigits: 2 });
    const sold = t(days < settings.window ? "soldInStock" : "sold", { sold: row.sold, days, pace });
    return t("sum", { ...numbers, sold, lead, cover: settings.cover });
  }

  return (
    <Card>
      <CardHeader
        title={<span className="wrap-anywhere">{name}</span>}
        description={about.filter(Boolean).join(" · ")}
        actions={
          shop.can("staff") && (
            <>
              {supplier && <Button onClick={() => setEditing(true)}>{t("setLeadTime")}</Button>}
              <WriteForm
                action={draftOrder}
                input={() => ({
                  ...settings,
                  draftId: newId(),
                  supplier,
                  today: toLocalInput(new Date()).slice(0, 10),
                })}
                onDone={(done) => {
                  setLeaving(true);
                  router.push(shop.href("/delivery", { draft: done.draft.draftId }));
                }}
                submitLabel={t("draft")}
                variant={draft ? "secondary" : "primary"}
                disabled={units === 0 || leaving}
              />
            </>
          )
        }
      />
      <div className="grid gap-2 border-b p-3 empty:hidden">
        {draft && !leaving && (
          <Notice>
            {t.rich("hasDraft", {
              draft: () => (
                <ShopLink path="/delivery" params={{ draft: draft.draftId }}>
                  {draft.id}
                </ShopLink>
              ),
            })}
          </Notice>
        )}
        {!supplier && <Notice tone="neutral">{t("noSupplierHelp")}</Notice>}
        {skus > MAX_LINES && <Notice tone="neutral">{t("tooMany", { max: MAX_LINES })}</Notice>}
      </div>
      <Table label={name} className="md:table-fixed">
        <thead>
          <tr>
            <Th className="md:w-1/4">{root("stock.sku")}</Th>
            <Th className="max-md:hidden">{t("why")}</Th>
            <Th numeric className="md:w-28">
              {root("stock.available")}
            </Th>
            <Th numeric className="md:w-24">
              {t("order")}
            </Th>
          </tr>
        </thead>
        {rows.map((row) => (
          <tbody key={row.sku}>
            <Tr>
              <Td className="py-2">
                <SkuName sku={row.sku} name={row.name} />
                {row.waiting && (
                  <div className="text-xs">
                    <WaitingLink code={row.sku} units={row.waiting} />
                  </div>
                )}
                {row.thin && (
                  <Badge tone="warn" className="mt-1">
                    {t("thin.badge")}
                  </Badge>
                )}
              </Td>
              <Td className="py-2 text-[13px] text-muted max-md:hidden">{sumOf(row)}</Td>
              <Td numeric>
                {row.available > 0 ? format.number(row.available) : <Badge tone="bad">{root("overview.out")}</Badge>}
              </Td>
              <Td numeric className="font-semibold">
                {row.quantity > 0 ? format.number(row.quantity) : "–"}
              </Td>
            </Tr>
            <tr className="md:hidden">
              <td colSpan={3} className="px-4 pb-3 text-muted text-xs">
                {sumOf(row)}
              </td>
            </tr>
          </tbody>
        ))}
      </Table>
      {onSeeAll && (
        <div className="border-t px-2 py-2">
          <Button variant="ghost" size="sm" onClick={onSeeAll}>
            {t("seeAll", { count: skus })}
          </Button>
        </div>
      )}
      {editing && supplier && (
        <LeadTimeDialog supplier={{ name: supplier, leadTimeDays }} onClose={() => setEditing(false)} />
      )}
    </Card>
  );
}
