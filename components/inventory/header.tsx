import { ArrowRightLeft, ClipboardList, Plus } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, use, useState } from "react";
import { ExportMenu } from "@/components/files/export-menu";
import { useLocations } from "@/components/locations/use-locations";
import { ShopLink } from "@/components/shell/links";
import { useShop } from "@/components/shell/shop";
import { Button, ButtonLink } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { Stat, Stats } from "@/components/ui/stat";
import type { InventoryFilter, InventoryTotals } from "@/lib/stock/views/inventory";
import { AddProductDialog } from "./dialogs";
import { StartStockTask } from "./stock-tasks";

interface HeaderProps {
  /** The current view. */
  filter: InventoryFilter;
  totals: InventoryTotals | undefined;
}

export function InventoryHeader({ filter, totals }: HeaderProps): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const shop = useShop();
  const { several, nameOf } = useLocations();
  const start = use(StartStockTask);
  const { location } = filter;
  const show = (units: number | undefined): string => (units === undefined ? "–" : format.number(units));
  return (
    <>
      <PageHeader
        title={t("inventory.title")}
        description={shop.demo && t("inventory.sandbox")}
        actions={
          <>
            <ExportMenu name="stock-export" params={{ ...filter }} />
            {shop.can("staff") && (
              <>
                {totals?.hasBins && (
                  <ButtonLink prefetch={false} href={shop.href("/count", { location })}>
                    <ClipboardList />
                    {t("inventory.countAisle")}
                  </ButtonLink>
                )}
                {(several || location) && (
                  <Button onClick={() => start({ location })}>
                    <ArrowRightLeft />
                    {t("moves.title")}
                  </Button>
                )}
                <AddProductButton />
              </>
            )}
          </>
        }
      />
      <Stats className="max-sm:hidden">
        <Stat label={t("inventory.skus")} value={show(totals?.views.all)} />
        {location && (
          <Stat label={t("inventory.unitsAt", { location: nameOf(location) })} value={show(totals?.units)} />
        )}
        <Stat label={t("stock.actual")} value={show(totals?.actual)} />
        <Stat
          label={t("stock.pending")}
          value={
            <ShopLink path="/orders" params={{ status: "open" }}>
              {show(totals && totals.actual - totals.available)}
            </ShopLink>
          }
        />
        <Stat label={t("stock.available")} value={show(totals?.available)} />
        {Boolean(totals?.unsellable) && <Stat label={t("stock.unsellable")} value={show(totals?.unsellable)} />}
        {Boolean(totals?.incoming) && (
          <Stat
            label={t("stock.incoming")}
            value={
              <ShopLink path="/deliveries" params={{}}>
                {show(totals?.incoming)}
              </ShopLink>
            }
          />
        )}
        {Boolean(totals?.waiting) && (
          <Stat
            label={t("sku.preorder.waiting")}
            value={
              <ShopLink path="/orders" params={{ status: "waiting" }}>
                {show(totals?.waiting)}
              </ShopLink>
            }
          />
        )}
      </Stats>
    </>
  );
}

function AddProductButton(): ReactNode {
  const t = useTranslations("inventory.form");
  const [adding, setAdding] = useState(false);
  return (
    <>
      <Button variant="primary" onClick={() => setAdding(true)}>
        <Plus />
        {t("addProduct")}
      </Button>
      {adding && <AddProductDialog onClose={() => setAdding(false)} />}
    </>
  );
}
