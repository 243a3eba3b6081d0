import clsx from "clsx";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { NAV } from "./nav-items";
import { useShop } from "./shop";

export function Nav({ onNavigate }: { onNavigate: () => void }): ReactNode {
  const t = useTranslations();
  const shop = useShop();
  const section = usePathname().slice(shop.href().length);
  const groups = NAV.map((items) => items.filter(({ role = "viewer" }) => shop.can(role)));
  return (
    <nav aria-label={t("shell.menu")} className="grid gap-4">
      {groups.map(
        (items) =>
          items[0] && (
            <div key={items[0].path} className="grid gap-0.5">
              {items.map(({ path, label, icon: Icon, also }) => {
                const current = section === path || also?.includes(section);
                return (
                  <Link
                    key={path}
                    href={shop.href(path)}
                    prefetch={false}
                    aria-current={current ? "page" : undefined}
                    onClick={onNavigate}
                    className={clsx(
                      "flex h-10 items-center gap-2.5 rounded-md px-2.5 font-medium lg:h-8.5",
                      current ? "bg-rail-ink/12" : "text-rail-muted hover:bg-rail-ink/6 hover:text-rail-ink",
                    )}
                  >
                    <Icon className={clsx("size-4", current && "text-brass")} />
                    {t(label)}
                  </Link>
                );
              })}
            </div>
          ),
      )}
    </nav>
  );
}
