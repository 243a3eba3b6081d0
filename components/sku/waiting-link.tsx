import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ShopLink } from "@/components/shell/links";

/** "5 waiting", which leads to those orders. */
export function WaitingLink({ code, units }: { code: string; units: number }): ReactNode {
  const t = useTranslations("sku.preorder");
  return (
    <ShopLink path="/orders" params={{ status: "waiting", sku: code }}>
      {t("waitingCount", { units })}
    </ShopLink>
  );
}
