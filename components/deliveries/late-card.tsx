import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SeeAll } from "@/components/overview/see-all";
import { Card, CardHeader } from "@/components/ui/card";
import { useHydrated } from "@/components/ui/use-hydrated";
import { type DeliverySummary, isLate } from "@/lib/stock/views/deliveries";
import { DeliveriesTable } from "./deliveries-table";

const SHOWN = 6;

export function LateCard({ due, nowMs }: { due: DeliverySummary[]; nowMs: number }): ReactNode {
  const t = useTranslations("deliveries");
  const late = useHydrated() ? due.filter((delivery) => isLate(delivery, nowMs)) : [];
  if (late.length === 0) return null;
  return (
    <Card>
      <CardHeader
        title={t("late")}
        description={t("lateHelp")}
        actions={<SeeAll list={t("title")} path="/deliveries" />}
      />
      <DeliveriesTable label={t("late")} items={late.slice(0, SHOWN)} />
    </Card>
  );
}
