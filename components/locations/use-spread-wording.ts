import { useTranslations } from "next-intl";
import type { Share } from "@/lib/stock/origins";
import { useLocations } from "./use-locations";

const MAX_SPELT_OUT = 3;

/** The value of the choice that sends units back to several locations. No location has such an id. */
export const SPREAD = "*";

/** Words that choice. */
export function useSpreadWording(): (shares: Share[]) => string {
  const t = useTranslations("moves");
  const { nameOf } = useLocations();
  return (shares) =>
    shares.length > MAX_SPELT_OUT
      ? t("toMany", { count: shares.length })
      : shares.map(({ location, units }) => t("someTo", { units, location: nameOf(location) })).join(" + ");
}
