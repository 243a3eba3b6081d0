import clsx from "clsx";
import { GitCompareArrows, type LucideIcon, PackageX, TrendingDown, Truck } from "lucide-react";
import Link from "next/link";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useRead } from "@/components/data/use-read";
import { ShopLink } from "@/components/shell/links";
import { useShop } from "@/components/shell/shop";
import { Time, useTimeFormat } from "@/components/ui/time";
import { TONES, type Tone } from "@/components/ui/tone";
import type { Overview } from "@/lib/stock/views/overview";

const AUDIT_EVERY_MS = 60_000;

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
        href={href("/orders", { status: orders.waiting ? "ready" : "paid" })}
        icon={Truck}
        tone={(orders.ready ?? orders.paid) > 0 ? "info" : "neutral"}
        label={t("toShip")}
        value={format.number(orders.ready ?? orders.paid)}
        hint={t("toShipHint", { count: orders.held })}
        more={
          orders.waiting !== undefined && (
            <ShopLink path="/orders" params={{ status: "waiting" }}>
              {t("waitingOrders", { count: orders.waiting })}
            </ShopLink>
          )
        }
      />
      <DriftTile correctedAtMs={driftAtMs} />
    </ul>
  );
}

/** Says "None" only on the word of the audit that the Sync page shows. */
function DriftTile({ correctedAtMs }: { correctedAtMs: number | null }): ReactNode {
  const t = useTranslations("overview");
  const formatTime = useTimeFormat("time");
  // `correctedAtMs` only has it read again after a correction.
  const { data, refusal } = useRead("drift", { correctedAtMs }, { pollMs: AUDIT_EVERY_MS });

  function verdict(): Pick<TileProps, "tone" | "value" | "hint"> {
    if (refusal) return { tone: "warn", value: t("driftUnknown"), hint: t("driftUnknownHint") };
    if (!data) return { tone: "neutral", value: "…", hint: t("driftChecking") };
    const hint = t("driftChecked", { time: formatTime(data.checkedAtMs) });
    if (data.problems > 0) return { tone: "bad", value: t("driftProblems", { count: data.problems }), hint };
    if (correctedAtMs) return { tone: "warn", value: t("driftFound"), hint: <Time at={correctedAtMs} /> };
    return { tone: "neutral", value: t("driftNone"), hint };
  }

  return <Tile href={useShop().href("/sync")} icon={GitCompareArrows} label={t("drift")} {...verdict()} />;
}

interface TileProps {
  href: string;
  icon: LucideIcon;
  tone: Tone;
  label: string;
  value: string;
  hint: ReactNode;
  /** A link of its own, beneath. */
  more?: ReactNode;
}

function Tile({ href, icon: Icon, tone, label, value, hint, more }: TileProps): ReactNode {
  return (
    <li className="grid min-w-0 grid-rows-[1fr_auto] rounded-xl border bg-surface shadow-card hover:border-line-strong">
      <Link href={href} prefetch={false} className="grid content-start rounded-xl px-4 py-3">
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
      {more && <p className="-mt-2 px-4 pb-3 text-xs">{more}</p>}
    </li>
  );
}
