import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SkuLink } from "@/components/shell/links";
import { useShop } from "@/components/shell/shop";
import { WaitingLink } from "@/components/sku/waiting-link";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { Overview } from "@/lib/stock/views/overview";

export function Uncovered({ count, skus }: Overview["uncovered"]): ReactNode {
  const t = useTranslations("overview.uncovered");
  const { href } = useShop();
  if (count === 0) return null;
  return (
    <Notice tone="warn">
      <p className="font-medium">{t("title", { count })}</p>
      <ul className="mt-1 grid gap-1">
        {skus.map(({ code, waiting, incoming }) => (
          <li key={code}>
            {t.rich("sku", {
              sku: () => <SkuLink code={code} />,
              waiting: () => <WaitingLink code={code} units={waiting} />,
              incoming,
              short: waiting - incoming,
            })}
          </li>
        ))}
        {count > skus.length && <li>{t("more", { count: count - skus.length })}</li>}
      </ul>
      <ButtonLink size="sm" className="mt-2 text-ink" href={href("/reorder")}>
        {t("reorder")}
      </ButtonLink>
    </Notice>
  );
}
