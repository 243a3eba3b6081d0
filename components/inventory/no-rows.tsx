import { Boxes, CircleCheck, SearchX, Upload } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShop } from "@/components/shell/shop";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import type { Listing } from "./use-listing";

export function NoRows({ listing: { filter, setFilter } }: { listing: Listing }): ReactNode {
  const t = useTranslations();
  const shop = useShop();
  const clear = <Button onClick={() => setFilter({ q: "", view: "all" })}>{t("common.clearFilters")}</Button>;
  if (filter.q.trim()) {
    return (
      <EmptyState icon={SearchX} title={t("inventory.empty.search", { q: filter.q })}>
        {clear}
      </EmptyState>
    );
  }
  if (filter.view !== "all") {
    return (
      <EmptyState icon={CircleCheck} title={t(`inventory.empty.${filter.view}`)}>
        {clear}
      </EmptyState>
    );
  }
  const mayAdd = shop.can("staff");
  return (
    <EmptyState icon={Boxes} title={t("inventory.empty.all")} description={mayAdd && t("inventory.empty.help")}>
      {mayAdd && (
        <ButtonLink prefetch={false} href={shop.href("/import")}>
          <Upload />
          {t("inventory.empty.import")}
        </ButtonLink>
      )}
    </EmptyState>
  );
}
