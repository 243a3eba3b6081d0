import { ChevronRight } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { ReadParams } from "@/components/data/urls";
import { useShop } from "@/components/shell/shop";
import { ButtonLink } from "@/components/ui/button";

export function SeeAll({ list, path, params }: { list: string; path: string; params?: ReadParams }): ReactNode {
  const t = useTranslations("overview");
  const href = useShop().href(path, params);
  return (
    <ButtonLink
      href={href}
      prefetch={false}
      variant="ghost"
      size="sm"
      aria-label={t("seeAllOf", { list })}
      className="-mx-2.5"
    >
      {t("seeAll")}
      <ChevronRight />
    </ButtonLink>
  );
}
