"use client";

import clsx from "clsx";
import { MenuIcon, X } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useScanner } from "@/components/scan/use-scanner";
import { Logo } from "@/components/ui/logo";
import type { MemberShop, User } from "@/lib/stock/access/membership";
import { AccountMenu } from "./account-menu";
import type { MenuGroup } from "./menu";
import { Nav } from "./nav";
import { ShopSwitcher } from "./shop-switcher";
import { StatusBanner } from "./status-banner";

interface ShellProps {
  user: User;
  shops: MemberShop[];
  menu: MenuGroup[];
  children: ReactNode;
}

/** A sidebar on a wide screen; on a phone, a bar that unfolds. A page's top-level parts are spaced evenly. */
export function Shell({ user, shops, menu, children }: ShellProps): ReactNode {
  const t = useTranslations("shell");
  const [unfolded, setUnfolded] = useState(false);
  useScanner();
  return (
    <div className="not-print:min-h-dvh not-print:lg:pl-56">
      <a href="#main" className="fixed -top-20 left-2 z-50 rounded-md bg-surface px-3 py-2 focus:top-2 print:hidden">
        {t("skip")}
      </a>
      <aside className="flex flex-col gap-3 bg-rail p-2 text-rail-ink **:outline-brass lg:fixed lg:inset-y-0 lg:left-0 lg:w-56 lg:overflow-y-auto lg:border-rail-ink/8 lg:border-r lg:p-3 print:hidden">
        <div className="flex items-center gap-2 lg:flex-col lg:items-stretch lg:gap-3">
          <span className="flex px-2 lg:pt-1.5">
            <Logo />
          </span>
          <ShopSwitcher shops={shops} />
          <button
            type="button"
            aria-label={t("menu")}
            aria-expanded={unfolded}
            onClick={() => setUnfolded(!unfolded)}
            className="grid size-10 shrink-0 place-items-center rounded-md lg:hidden"
          >
            {unfolded ? <X className="size-5" /> : <MenuIcon className="size-5" />}
          </button>
        </div>
        <div className={clsx("flex-1 flex-col justify-between gap-4 lg:flex", unfolded ? "flex" : "hidden")}>
          <Nav menu={menu} onNavigate={() => setUnfolded(false)} />
          <AccountMenu user={user} />
        </div>
      </aside>
      <main id="main" className="mx-auto flex max-w-7xl flex-col gap-4 p-3 sm:p-6 lg:px-8 print:block print:p-0">
        <StatusBanner />
        {children}
      </main>
    </div>
  );
}
