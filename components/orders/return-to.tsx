import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { Select } from "@/components/ui/input";
import { MAIN, SET_ASIDE } from "@/lib/stock/records/location";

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

interface ReturnToProps {
  sku: string;
  place: string;
  onChange: (place: string) => void;
}

export function ReturnTo({ sku, place, onChange }: ReturnToProps): ReactNode {
  const t = useTranslations("orders.return");
  const word = useReturnWording();
  const places = useLocations().all.map(({ id }) => id);
  return (
    <Select
      aria-label={t("whereTo", { sku })}
      className="min-w-0 flex-1"
      value={place}
      onChange={(event) => onChange(event.target.value)}
    >
      {[...places, NOT_RESTOCKED].map((each) => (
        <option key={each} value={each}>
          {word(each)}
        </option>
      ))}
    </Select>
  );
}
