import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useRef } from "react";
import { useRead } from "@/components/data/use-read";
import { Card, CardHeader } from "@/components/ui/card";
import { EntryTable, useEntryPages } from "./entries";

/** Nothing for a SKU that has never had a cost. `unitCost` is its present one, which the page keeps up to date. */
export function CostCard({ code, unitCost }: { code: string; unitCost: string | null }): ReactNode {
  const t = useTranslations("value.cost");
  const { cursor, pagination } = useEntryPages();
  const { data, outdated, refetch } = useRead("value-entries", { sku: code, cursor });
  const shownCost = useRef(unitCost);
  useEffect(() => {
    if (shownCost.current !== unitCost) void refetch();
    shownCost.current = unitCost;
  });
  if (!data || (!cursor && data.items.every((entry) => entry.value === null))) return null;
  return (
    <Card aria-busy={outdated}>
      <CardHeader title={t("title")} description={t("description")} />
      <EntryTable label={t("title")} entries={data} isOneSku />
      {pagination(data.nextCursor)}
    </Card>
  );
}
