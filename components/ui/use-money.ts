import { useLocale } from "next-intl";
import { useMemo } from "react";
import { placesOf } from "@/lib/stock/numbers/currencies";

export interface MoneyFormat {
  /** Rounded to the currency's places in ISO 4217. */
  sum: (amount: string) => string;
  /** With up to four. */
  each: (amount: string) => string;
}

/** `Intl` takes a decimal string as it is, so no digit is lost to floating point. */
export function useMoney(currency: string): MoneyFormat {
  const locale = useLocale();
  return useMemo(() => {
    const places = placesOf(currency);
    const formatter = (maximumFractionDigits: number): ((amount: string) => string) => {
      const format = new Intl.NumberFormat(locale, {
        style: "currency",
        currency,
        minimumFractionDigits: places,
        maximumFractionDigits,
        signDisplay: "negative",
      });
      return (amount) => format.format(amount as Intl.StringNumericLiteral);
    };
    return { sum: formatter(places), each: formatter(4) };
  }, [locale, currency]);
}
