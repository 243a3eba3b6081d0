import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { SPREAD, useSpreadWording } from "@/components/locations/use-spread-wording";
import { Select } from "@/components/ui/input";
import { MAX_LINES } from "@/lib/stock/limits";
import { type Share, sendBack, traceReturns } from "@/lib/stock/origins";
import { MAIN, SET_ASIDE } from "@/lib/stock/records/location";
import { groupBy } from "@/lib/util/group-by";

/** No location has an empty id. */
export const NOT_RESTOCKED = "";

/** Words what becomes of returned units, given their location or `NOT_RESTOCKED`. */
export function useReturnWording(): (place: string) => string {
  const t = useTranslations("orders.return");
  const { all, several, nameOf } = useLocations();
  return (place) => {
    if (place === NOT_RESTOCKED) return t("notRestocked");
    if (place === MAIN && !several) return t("onSale");
    if (place === SET_ASIDE) return t("setAside");
    const sells = all.find(({ id }) => id === place)?.sells;
    // One that has been deleted since may have been either.
    return t(sells === undefined ? "at" : sells ? "onSaleAt" : "setAsideAt", { location: nameOf(place) });
  };
}

interface ReturnRow {
  sku: string;
  quantity: number;
  place?: string;
}

/** For each row: where its units go back to, unless the seller has chosen a `place` for them. */
export function waysBack(rows: ReturnRow[], originsOf: (sku: string) => Share[], selling: { id: string }[]): Share[][] {
  const ways = new Map<ReturnRow, Share[]>();
  for (const [sku, own] of groupBy(rows, (row) => row.sku)) {
    const { origins } = traceReturns(
      originsOf(sku),
      own.map(({ place, quantity }) => ({ location: place, units: quantity })),
    );
    for (const [index, row] of own.entries()) ways.set(row, sendBack(origins[index] ?? [], row.quantity, selling));
  }
  const fits = [...ways.values()].flat().length <= MAX_LINES;
  // A return has only so many lines.
  return rows.map((row) => {
    const way = ways.get(row) ?? [];
    return fits ? way : way.slice(-1).map(({ location }) => ({ location, units: row.quantity }));
  });
}

interface ReturnToProps {
  sku: string;
  /** The seller's choice, if any. */
  place: string | undefined;
  /** Where its units go back to without one. */
  back: Share[];
  onChange: (place: string | undefined) => void;
}

export function ReturnTo({ sku, place, back, onChange }: ReturnToProps): ReactNode {
  const t = useTranslations("orders.return");
  const word = useReturnWording();
  const wordSpread = useSpreadWording();
  const places = useLocations().all.map(({ id }) => id);
  return (
    <Select
      aria-label={t("whereTo", { sku })}
      className="min-w-0 flex-1 max-sm:basis-full"
      value={place ?? (back.length > 1 ? SPREAD : back[0]?.location)}
      onChange={({ target: { value } }) => onChange(value === SPREAD ? undefined : value)}
    >
      {back.length > 1 && <option value={SPREAD}>{t("onSaleSpread", { spread: wordSpread(back) })}</option>}
      {[...places, NOT_RESTOCKED].map((each) => (
        <option key={each} value={each}>
          {word(each)}
        </option>
      ))}
    </Select>
  );
}
