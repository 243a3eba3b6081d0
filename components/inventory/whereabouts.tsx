import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { MAIN, unitsByLocation } from "@/lib/stock/location";
import { type CellProps, IncomingCell } from "./stock-cells";

const MAX_NAMED = 3;

/** Beneath a SKU's code: where its units are, which opens their rows, and what a phone has no column for. */
export function Whereabouts({ line, at, open, setOpen }: CellProps): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { all, several } = useLocations();
  const { sku, stock } = line;
  const units = unitsByLocation(stock);
  const held = all.filter(({ id }) => (several || id !== MAIN) && (units.has(id) || id === at?.id));
  const named = held.slice(0, MAX_NAMED).map(({ id, name }) => `${name}\u00a0${format.number(units.get(id) ?? 0)}`);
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
          {[...named, ...(held.length > MAX_NAMED ? ["…"] : [])].join(" · ") || t("settings.locations.title")}
        </button>
      )}
    </>
  );
}
