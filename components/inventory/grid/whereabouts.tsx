import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { Unbroken } from "@/components/ui/unbroken";
import { MAIN, unitsByLocation } from "@/lib/stock/records/location";
import { type CellProps, IncomingCell } from "./stock-cells";

const MAX_NAMED = 3;

/** Beneath a SKU's code: where its units are, which opens their rows, and what a phone has no column for. */
export function Whereabouts({ line, location, at, open, setOpen }: CellProps): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { all, several } = useLocations();
  const { sku, stock } = line;
  const units = unitsByLocation(stock);
  const held = all.filter(({ id }) => (several || id !== MAIN) && (units.has(id) || id === at?.id));
  const named = held.slice(0, MAX_NAMED).map(({ id, name }) => `${name} ${format.number(units.get(id) ?? 0)}`);
  if (held.length > MAX_NAMED) named.push("…");
  const stocked = held.filter(({ id }) => units.has(id)).length;
  // Names take more lines than a phone has, and beside one location's count they would distract.
  const isBrief = several && stocked > 1;
  const bin = sku.bins.find(([id]) => id === at?.id)?.[1];
  return (
    <>
      {bin && <span className="text-muted text-xs md:hidden">{t("inventory.inBin", { bin })}</span>}
      {Boolean(stock.incoming) && (
        <span className="text-muted text-xs md:hidden">
          {t("stock.incoming")} <IncomingCell line={line} />
        </span>
      )}
      {(open || several || held.length > 0) && (
        <button
          type="button"
          aria-expanded={open}
          className="-ml-1 flex min-h-6 items-center text-left text-muted text-xs hover:text-ink"
          onClick={() => setOpen(sku.key, !open)}
        >
          <ChevronRight className={clsx("size-3.5 shrink-0", open && "rotate-90")} />
          {isBrief && (
            <span className={clsx(!location && "md:hidden")}>{t("inventory.atLocations", { count: stocked })}</span>
          )}
          <span className={clsx(isBrief && (location ? "hidden" : "max-md:hidden"))}>
            {named.length > 0 ? <Unbroken parts={named} separator=" ·" /> : t("settings.locations.title")}
          </span>
        </button>
      )}
    </>
  );
}
