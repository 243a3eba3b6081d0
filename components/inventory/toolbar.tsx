import { SlidersHorizontal } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, type Ref, useState } from "react";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { SearchInput } from "@/components/ui/search-input";
import { Segmented } from "@/components/ui/segmented";
import { INVENTORY_VIEWS, type InventoryTotals } from "@/lib/stock/views/inventory";
import { type ColumnChoice, ColumnMenu } from "./column-menu";
import { LowStockDefaultDialog } from "./dialogs";
import type { Listing } from "./use-listing";

interface ToolbarProps {
  listing: Listing;
  columns: ColumnChoice;
  totals: InventoryTotals | undefined;
  shopThreshold: number | undefined;
  searchRef: Ref<HTMLInputElement>;
  onEnter: (text: string) => void;
}

export function Toolbar({ listing, columns, totals, shopThreshold, searchRef, onEnter }: ToolbarProps): ReactNode {
  const t = useTranslations("inventory");
  const shop = useShop();
  const [editing, setEditing] = useState(false);
  const { filter, setFilter } = listing;
  return (
    <div className="flex flex-wrap items-center gap-2 border-b p-3">
      <SearchInput
        ref={searchRef}
        label={t("search")}
        className="w-full sm:w-72"
        value={filter.q}
        onSearch={(q) => setFilter({ q })}
        onEnter={onEnter}
      />
      <Segmented
        label={t("view")}
        value={filter.view}
        options={INVENTORY_VIEWS.map((value) => ({ value, label: t(`views.${value}`), count: totals?.views[value] }))}
        onChange={(view) => setFilter({ view })}
      />
      <div className="ml-auto flex items-center">
        {shop.can("staff") && shopThreshold !== undefined && (
          <>
            <Button
              variant="ghost"
              size="sm"
              className={filter.view === "low" ? undefined : "max-xl:hidden"}
              onClick={() => setEditing(true)}
            >
              <SlidersHorizontal />
              {t("lowAt", { shopThreshold })}
            </Button>
            {editing && <LowStockDefaultDialog shopThreshold={shopThreshold} onClose={() => setEditing(false)} />}
          </>
        )}
        <ColumnMenu {...columns} />
      </div>
    </div>
  );
}
