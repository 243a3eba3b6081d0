import { Camera, SlidersHorizontal } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, type Ref, useState } from "react";
import { LocationSelect } from "@/components/locations/location-select";
import { useLocations } from "@/components/locations/use-locations";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { SearchInput } from "@/components/ui/search-input";
import { Segmented } from "@/components/ui/segmented";
import { INVENTORY_VIEWS, type InventoryTotals } from "@/lib/stock/views/inventory";
import { CameraDialog, LowStockDefaultDialog } from "./dialogs";
import { type ColumnChoice, ColumnMenu } from "./grid/column-menu";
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
  const words = useTranslations();
  const shop = useShop();
  const [editing, setEditing] = useState(false);
  const [filming, setFilming] = useState(false);
  const { filter, setFilter } = listing;
  const hasPlaces = useLocations().several || Boolean(filter.location || totals?.unsellable);
  const views = INVENTORY_VIEWS.filter((view) => view !== "here" || filter.location);

  function chooseLocation(location: string): void {
    const showsAll = filter.view === "all" || filter.view === "here";
    setFilter({ location, view: showsAll ? (location && !filter.q ? "here" : "all") : filter.view });
  }

  return (
    <div className="flex flex-wrap items-center gap-2 border-b p-3">
      <div className="flex w-full gap-2 sm:w-auto">
        <SearchInput
          ref={searchRef}
          label={t("search")}
          className={hasPlaces ? "flex-1 sm:w-56" : "flex-1 sm:w-64"}
          value={filter.q}
          onSearch={(q) => setFilter({ q })}
          onEnter={onEnter}
        />
        <Button
          aria-label={words("scan.useCamera")}
          className="pointer-fine:md:hidden"
          onClick={() => setFilming(true)}
        >
          <Camera />
        </Button>
        {filming && <CameraDialog onScan={onEnter} onClose={() => setFilming(false)} />}
      </div>
      {hasPlaces && (
        <LocationSelect
          aria-label={words("stock.location")}
          blank={words("stock.allLocations")}
          className="w-full sm:w-40"
          value={filter.location ?? ""}
          onChange={(event) => chooseLocation(event.target.value)}
        />
      )}
      <Segmented
        label={t("view")}
        value={filter.view}
        options={views.map((value) => ({ value, label: t(`views.${value}`), count: totals?.views[value] }))}
        onChange={(view) => setFilter({ view })}
      />
      <div className="ml-auto flex items-center">
        {shop.can("staff") && shopThreshold !== undefined && (
          <>
            <Button
              variant="ghost"
              size="sm"
              className={filter.view === "low" ? undefined : hasPlaces ? "max-2xl:hidden" : "max-xl:hidden"}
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
