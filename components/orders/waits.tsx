import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Expected } from "@/components/deliveries/parts";
import type { Line } from "@/lib/stock/commands";

/** Units that are not there, each with when it should come. */
export function Waits({ waits }: { waits: (Line & { expectedAt?: string })[] }): ReactNode {
  const t = useTranslations("orders.waiting");
  return (
    <ul className="mt-1 max-h-48 overflow-y-auto font-medium">
      {waits.map(({ sku, quantity, expectedAt }) => (
        <li key={sku}>
          {expectedAt
            ? t.rich("expected", { sku, quantity, day: () => <Expected at={expectedAt} /> })
            : t("undated", { sku, quantity })}
        </li>
      ))}
    </ul>
  );
}
