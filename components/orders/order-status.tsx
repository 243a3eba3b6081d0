import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import type { OrderStatus } from "@/lib/stock/records/order";
import type { LineTotals } from "@/lib/stock/views/orders";

const TONES: Record<OrderStatus, Tone> = {
  held: "warn",
  paid: "info",
  shipped: "good",
  cancelled: "neutral",
  expired: "neutral",
};

export function OrderBadges({
  status,
  shipped,
  returned,
  cancelled,
  waiting,
}: LineTotals & { status: OrderStatus }): ReactNode {
  const t = useTranslations("orders");
  return (
    <span className="inline-flex flex-wrap gap-1 align-middle">
      <Badge tone={TONES[status]}>{t(status === "paid" && shipped > 0 ? "partlyShipped" : `status.${status}`)}</Badge>
      {waiting ? <Badge tone="warn">{t("status.waiting")}</Badge> : null}
      {cancelled > 0 && status !== "cancelled" && <Badge>{t("partlyCancelled")}</Badge>}
      {returned > 0 && <Badge>{t(returned < shipped || status === "paid" ? "partlyReturned" : "returned")}</Badge>}
    </span>
  );
}
