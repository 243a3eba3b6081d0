import { useTranslations } from "next-intl";
import type { Plan } from "@/lib/stock/simulation";

type Words = (plan: Plan) => string;

export function useRunWording(): { title: Words; crowd: Words; conditions: Words } {
  const t = useTranslations();
  return {
    title: ({ sku, sale, strategies }) =>
      sku === undefined
        ? t("simulator.comparison", { count: strategies.length, first: `${strategies[0]}` })
        : sale
          ? t("flashSale.rehearsalTitle", { name: sale.id ?? sku })
          : t("flashSale.title", { sku }),
    crowd: ({ buyers, attempts, units, stock }) => t("simulator.crowd", { buyers, attempts, units, stock }),
    conditions: ({ wipe, unpaidPercent }) =>
      [wipe && t("simulator.wipe"), unpaidPercent > 0 && t("simulator.unpaid", { percent: unpaidPercent })]
        .filter(Boolean)
        .join(" · "),
  };
}
