import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { MenuGroup } from "./menu";
import { useShop } from "./shop";

type Line = MenuGroup["lines"][number];

const LINE = "flex h-10 items-center gap-2.5 rounded-md px-2.5 font-medium lg:h-8 [&>svg]:size-4";
const QUIET = "text-rail-muted hover:bg-rail-ink/6 hover:text-rail-ink";

export function Nav({ menu, onNavigate }: { menu: MenuGroup[]; onNavigate: () => void }): ReactNode {
  const t = useTranslations();
  const shop = useShop();
  const section = usePathname().slice(shop.href().length);
  const isCurrent = ({ path, also = [] }: Line): boolean => section === path || also.includes(section);
  const unused = menu.flatMap(({ lines }) => lines.filter(({ isUsed }) => !isUsed));

  const link = (line: Line): ReactNode => (
    <Link
      key={line.path}
      href={shop.href(line.path)}
      prefetch={false}
      aria-current={isCurrent(line) ? "page" : undefined}
      onClick={onNavigate}
      className={clsx(LINE, isCurrent(line) ? "bg-rail-ink/12 [&>svg]:text-brass" : QUIET)}
    >
      {line.icon}
      {t(line.label)}
    </Link>
  );

  return (
    <nav aria-label={t("shell.menu")} className="grid gap-3">
      {menu.map(({ title, lines }) => (
        <div key={title ?? ""} className="not-has-[a]:hidden">
          {title && <p className="px-2.5 pb-1 text-rail-muted text-xs">{t(title)}</p>}
          {lines.filter(({ isUsed }) => isUsed).map(link)}
        </div>
      ))}
      {unused.length > 0 && (
        <details open={unused.some(isCurrent)} className="group">
          <summary className={clsx(LINE, QUIET, "cursor-pointer")}>
            <ChevronDown className="group-open:rotate-180" />
            {t("shell.more")}
          </summary>
          {unused.map(link)}
        </details>
      )}
    </nav>
  );
}
