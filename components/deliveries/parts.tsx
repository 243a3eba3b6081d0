import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { SkuLink } from "@/components/shell/links";
import { Badge } from "@/components/ui/badge";
import { Time } from "@/components/ui/time";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { MoneyFormat } from "@/components/ui/use-money";
import { type DeliverySummary, isLate } from "@/lib/stock/views/deliveries";
import { FREE } from "@/lib/stock/views/receiving";

export function DeliveryBadge({ delivery }: { delivery: DeliverySummary }): ReactNode {
  const t = useTranslations("deliveries.status");
  const { status, received, left } = delivery;
  // Only the browser knows when its day ends.
  if (useHydrated() && isLate(delivery, Date.now())) return <Badge tone="bad">{t("late")}</Badge>;
  if (status === "open") return <Badge tone="info">{t(received > 0 ? "partly" : "open")}</Badge>;
  return status === "closed" && left === 0 ? <Badge tone="good">{t("received")}</Badge> : <Badge>{t(status)}</Badge>;
}

/** A day is the same day in every time zone. */
export function Expected({ at }: { at: string }): ReactNode {
  const format = useFormatter();
  if (at.includes("T")) return <Time at={at} />;
  return (
    <time dateTime={at} className="whitespace-nowrap">
      {format.dateTime(new Date(at), { dateStyle: "medium", timeZone: "UTC" })}
    </time>
  );
}

/** "Acme → Main". A shop with one location sees only the supplier. */
export function useRoute(): (delivery: Pick<DeliverySummary, "from" | "to" | "supplier">) => string {
  const t = useTranslations("deliveries");
  const { nameOf, several } = useLocations();
  return ({ from, to, supplier }) => {
    const source = from ? nameOf(from) : (supplier ?? t("noSupplier"));
    return from || several || to !== "main" ? `${source} → ${nameOf(to)}` : source;
  };
}

export function UnitCost({ cost, money }: { cost?: string | null; money: MoneyFormat }): ReactNode {
  const t = useTranslations("deliveries");
  return cost === FREE ? t("free") : cost && money.each(cost);
}

/** `linked` is false in a form, where a stray tap must not leave the page. */
export function SkuName({ sku, name, linked = true }: { sku: string; name: string; linked?: boolean }): ReactNode {
  return (
    <>
      <span className="wrap-anywhere font-medium">{linked ? <SkuLink code={sku} /> : sku}</span>
      <div className="wrap-anywhere line-clamp-1 text-muted text-xs">{name}</div>
    </>
  );
}
