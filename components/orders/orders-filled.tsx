import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ShopLink } from "@/components/shell/links";
import { Notice } from "@/components/ui/notice";

/** Of a receipt's answer. */
export interface Filled {
  delivery: { version: number };
  /** Absent if nobody waited. */
  ordersReady?: number;
  isFilling?: true;
}

/** What a receipt did for the orders that waited. */
export function OrdersFilled({ ordersReady: count, isFilling }: Filled): ReactNode {
  const t = useTranslations("orders.filled");
  if (count === undefined) return null;
  // Unpaid orders may have become whole, and those are neither ready nor waiting.
  const status = count > 0 ? "ready" : "open";
  return (
    <Notice tone={count > 0 ? "good" : "info"}>
      {t(isFilling ? "soFar" : "ready", { count })}{" "}
      <ShopLink path="/orders" params={{ status }}>
        {t(`see.${status}`)}
      </ShopLink>
    </Notice>
  );
}
