import clsx from "clsx";
import { GitCompareArrows, type LucideIcon, PackageX, TrendingDown, Truck } from "lucide-react";
import Link from "next/link";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShop } from "@/components/shell/shop";
import { Time } from "@/components/ui/time";
import { TONES, type Tone } from "@/components/ui/tone";
import { DRIFT_DAYS, type Overview } from "@/lib/stock/views/overview";

export function Attention({
  overview: { outOfStock, lowStock, orders, driftAtMs },
}: {
  overview: Overview;
}): ReactNode {
  const t = useTranslations("overview");
  const format = useFormatter();
  const { href } = useShop();
  return (
    <ul aria-label={t("attention")} className="grid grid-cols-2 gap-3 md:grid-cols-4 md:gap-4">
      <Tile
        href={href("/inventory", { view: "out" })}
        icon={PackageX}
        tone={outOfStock > 0 ? "bad" : "neutral"}
        label={t("out")}
        value={format.number(outOfStock)}
        hint={t("outHint")}
      />
      <Tile
        href={href("/inventory", { view: "low" })}
        icon={TrendingDown}
        tone={lowStock > 0 ? "warn" : "neutral"}
        label={t("low")}
        value={format.number(lowStock)}
        hint={t("lowHint")}
      />
      <Tile
        href={href("/orders", { status: "paid" })}
        icon={Truck}
        tone={orders.paid > 0 ? "info" : "neutral"}
        label={t("toShip")}
        value={format.number(orders.paid)}
        hint={t("toShipHint", { count: orders.held })}
      />
      <Tile
        href={href("/sync")}
        icon={GitCompareArrows}
        tone={driftAtMs ? "warn" : "neutral"}
        label={t("drift")}
        value={t(driftAtMs ? "driftFound" : "driftNone")}
        hint={driftAtMs ? <Time at={driftAtMs} /> : t("driftNoneHint", { days: DRIFT_DAYS })}
      />
    </ul>
  );
}

interface TileProps {
  href: string;
  icon: LucideIcon;
  tone: Tone;
  label: string;
  value: string;
  hint: ReactNode;
}

function Tile({ href, icon: Icon, tone, label, value, hint }: TileProps): ReactNode {
  return (
    <li className="grid min-w-0">
      <Link
        href={href}
        prefetch={false}
        className="grid content-start rounded-xl border bg-surface px-4 py-3 shadow-card hover:border-line-strong"
      >
        <span className="flex items-center justify-between gap-2 font-medium text-[13px]">
          {label}
          <span className={clsx("grid size-7 shrink-0 place-items-center rounded-lg", TONES[tone])}>
            <Icon className="size-4" />
          </span>
        </span>
        <span
          className={clsx("font-semibold text-2xl tabular-nums tracking-tight", tone === "neutral" && "text-muted")}
        >
          {value}
        </span>
        <span className="mt-0.5 text-muted text-xs">{hint}</span>
      </Link>
    </li>
  );
}
