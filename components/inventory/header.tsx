import { Plus } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ExportMenu } from "@/components/files/export-menu";
import { ShopLink } from "@/components/shell/links";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { Stat, Stats } from "@/components/ui/stat";
import type { InventoryFilter, InventoryTotals } from "@/lib/stock/views/inventory";
import { AddProductDialog } from "./dialogs";

interface HeaderProps {
  /** The current view. */
  filter: InventoryFilter;
  totals: InventoryTotals | undefined;
}

export function InventoryHeader({ filter, totals }: HeaderProps): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const shop = useShop();
  const show = (units: number | undefined): string => (units === undefined ? "–" : format.number(units));
  return (
    <>
      <PageHeader
        title={t("inventory.title")}
        description={shop.demo && t("inventory.sandbox")}
        actions={
          <>
            <ExportMenu name="stock-export" params={{ ...filter }} />
            {shop.can("staff") && <AddProductButton />}
          </>
        }
      />
      <Stats className="max-sm:hidden">
        <Stat label={t("inventory.skus")} value={show(totals?.views.all)} />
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
