import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { SPREAD, useSpreadWording } from "@/components/locations/use-spread-wording";
import { Select } from "@/components/ui/input";
import type { Return } from "@/lib/stock/commands";
import { MAX_LINES } from "@/lib/stock/limits";
import { type Share, sendBack, traceReturns } from "@/lib/stock/origins";
import { MAIN, SET_ASIDE } from "@/lib/stock/records/location";
import { groupBy } from "@/lib/util/group-by";
import type { PlacedPiece } from "./ship-fields";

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

/** Each with where its units go `back` to, unless the seller has chosen a `place` for them. */
export function withWaysBack<Piece extends PlacedPiece>(
  pieces: Piece[],
  originsOf: (sku: string) => Share[],
  selling: { id: string }[],
): (Piece & { back: Share[] })[] {
  const ways = new Map<Piece, Share[]>();
  for (const [sku, own] of groupBy(pieces, (piece) => piece.sku)) {
    const { origins } = traceReturns(
      originsOf(sku),
      own.map(({ place, quantity }) => ({ location: place, units: quantity })),
    );
    for (const [index, piece] of own.entries())
      ways.set(piece, sendBack(origins[index] ?? [], piece.quantity, selling));
  }
  const fits = [...ways.values()].flat().length <= MAX_LINES;
  // A return has only so many lines.
  return pieces.map((piece) => {
    const way = ways.get(piece) ?? [];
    return { ...piece, back: fits ? way : way.slice(-1).map(({ location }) => ({ location, units: piece.quantity })) };
  });
}

/** Of one row. Bundles are named as such unless their parts go to several locations. */
export function returnLines(row: PlacedPiece, pieces: (PlacedPiece & { back: Share[] })[]): Return["lines"] {
  const { sku, quantity, bundle, place } = row;
  if (place === NOT_RESTOCKED) return [{ sku, quantity, bundle, restock: false }];
  const lines = pieces.flatMap(({ sku, bundle, back }) =>
    back.map(({ location, units }) => ({ sku, quantity: units, bundle, location })),
  );
  const location = place ?? lines[0]?.location;
  return place || lines.every((line) => line.location === location) ? [{ sku, quantity, bundle, location }] : lines;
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
