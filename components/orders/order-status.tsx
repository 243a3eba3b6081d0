import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import type { OrderStatus } from "@/lib/stock/order";

const TONES: Record<OrderStatus, Tone> = {
  held: "warn",
  paid: "info",
  shipped: "good",
  cancelled: "neutral",
  expired: "neutral",
};

interface OrderBadgesProps {
  status: OrderStatus;
  /** Units over all of the order's lines. */
  shipped: number;
  returned: number;
}

export function OrderBadges({ status, shipped, returned }: OrderBadgesProps): ReactNode {
  const t = useTranslations("orders");
  return (
    <span className="inline-flex flex-wrap gap-1 align-middle">
      <Badge tone={TONES[status]}>{t(status === "paid" && shipped > 0 ? "partlyShipped" : `status.${status}`)}</Badge>
      {returned > 0 && <Badge>{t(returned < shipped ? "partlyReturned" : "returned")}</Badge>}
    </span>
  );
}
