import { ChevronsUpDown, Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { shopUrl } from "@/components/data/urls";
import { Badge } from "@/components/ui/badge";
import { Menu, MenuLink, MenuSeparator } from "@/components/ui/menu";
import type { MemberShop } from "@/lib/stock/access/membership";
import { useShop } from "./shop";

export function ShopSwitcher({ shops }: { shops: MemberShop[] }): ReactNode {
  const t = useTranslations("shell");
  const current = useShop();
  const trigger = (
    <button
      type="button"
      className="flex h-9 min-w-0 items-center gap-2 rounded-md border border-rail-ink/15 px-2.5 font-medium hover:bg-rail-ink/6 max-lg:flex-1"
    >
      <span className="sr-only">{t("switchShop")}</span>
      <span className="truncate">{current.name}</span>
      {current.demo && <span className="shrink-0 rounded bg-brass px-1 text-[11px] text-rail">{t("sandbox")}</span>}
      <ChevronsUpDown className="ml-auto size-3.5 shrink-0 text-rail-muted" />
    </button>
  );
  return (
    <Menu trigger={trigger} align="start">
      {shops.map((shop) => (
        <MenuLink key={shop.id} href={shopUrl(shop.id)}>
          <span className={shop.id === current.id ? "truncate font-semibold" : "truncate"}>{shop.name}</span>
          {shop.demo && <Badge tone="warn">{t("sandbox")}</Badge>}
        </MenuLink>
      ))}
      <MenuSeparator />
      <MenuLink href="/welcome">
        <Plus />
        {t("newShop")}
      </MenuLink>
    </Menu>
  );
}
