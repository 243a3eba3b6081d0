import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { ReadParams } from "@/components/data/urls";
import { useUrlParams } from "@/components/data/use-url-params";
import { LocationSelect } from "@/components/locations/location-select";
import { useLocations } from "@/components/locations/use-locations";
import { Field } from "@/components/ui/field";
import { SearchInput } from "@/components/ui/search-input";
import { MAX_BIN_CHARACTERS } from "@/lib/stock/limits";
import { MAIN } from "@/lib/stock/records/location";
import type { BinRange } from "@/lib/stock/views/aisle";

export interface Aisle extends BinRange {
  location: string;
}

/** Another aisle starts at its first page. */
export function useAisle(): [aisle: Aisle, change: (changes: ReadParams) => void] {
  const [{ location = MAIN, from = "", to = "" }, update] = useUrlParams();
  return [{ location, from, to }, (changes) => update({ offset: null, ...changes })];
}

export function AisleChoice(): ReactNode {
  const t = useTranslations();
  const [aisle, change] = useAisle();
  const { several } = useLocations();
  return (
    <div className="flex w-full gap-2 sm:w-auto">
      {(several || aisle.location !== MAIN) && (
        <Field label={t("stock.location")} className="min-w-0 flex-[1.4] sm:max-w-44">
          <LocationSelect value={aisle.location} onChange={({ target }) => change({ location: target.value })} />
        </Field>
      )}
      {(["from", "to"] as const).map((end) => (
        <Field key={end} label={t(`count.${end}`)} className="min-w-0 flex-1 sm:max-w-40">
          <SearchInput
            label={t(`count.${end}`)}
            placeholder=""
            maxLength={MAX_BIN_CHARACTERS}
            value={aisle[end]}
            onSearch={(bin) => change({ [end]: bin })}
          />
        </Field>
      ))}
    </div>
  );
}
