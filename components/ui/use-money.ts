import { useLocale } from "next-intl";
import { useMemo } from "react";

export interface MoneyFormat {
  /** Rounded to the currency's own places. */
  sum: (amount: string) => string;
  /** With up to four. */
  each: (amount: string) => string;
}

/** `Intl` takes a decimal string as it is, so no digit is lost to floating point. */
export function useMoney(currency: string): MoneyFormat {
  const locale = useLocale();
  return useMemo(() => {
    const formatter = (options?: Intl.NumberFormatOptions): ((amount: string) => string) => {
      const format = new Intl.NumberFormat(locale, { style: "currency", currency, ...options });
      return (amount) => format.format(amount as Intl.StringNumericLiteral);
    };
    return { sum: formatter(), each: formatter({ maximumFractionDigits: 4 }) };
  }, [locale, currency]);
}
