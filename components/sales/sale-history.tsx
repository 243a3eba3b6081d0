import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { LineList } from "@/components/orders/line-list";
import { Card, CardHeader } from "@/components/ui/card";
import { Time, useTimeFormat } from "@/components/ui/time";
import { useWording } from "@/components/wording/use-wording";
import type { SaleChange } from "@/lib/stock/views/sales";

export function SaleHistory({ changes, hasEarlier }: { changes: SaleChange[]; hasEarlier: boolean }): ReactNode {
  const t = useTranslations("sales.history");
  const wording = useWording();
  const [toMinute, toSecond] = [useTimeFormat(), useTimeFormat("precise")];
  const formatTime = (atMs: number): string => (atMs % 60_000 === 0 ? toMinute : toSecond)(atMs);

  function detailsOf({ before, after, ends }: SaleChange): string[] {
    if (ends) return [t("plannedEnd", { at: formatTime(before.endsAtMs) })];
    const times = (["startsAtMs", "endsAtMs"] as const)
      .filter((field) => before[field] !== after[field])
      .map((field) => t(field, { before: formatTime(before[field]), after: formatTime(after[field]) }));
    const limits = { before: before.perBuyerLimit, after: after.perBuyerLimit };
    const [had, has] = [new Map(before.quotas), new Map(after.quotas)];
    const quotas = [...new Set([...had.keys(), ...has.keys()])].flatMap((sku) => {
      const quota = { sku, before: had.get(sku) ?? 0, after: has.get(sku) ?? 0 };
      if (quota.before === quota.after) return [];
      return t(quota.before === 0 ? "added" : quota.after === 0 ? "removed" : "quota", quota);
    });
    return [...times, ...(limits.before === limits.after ? [] : [t("limit", limits)]), ...quotas];
  }

  return (
    <Card>
      <CardHeader title={t("title")} />
      <ol aria-label={t("title")} className="divide-y">
        {changes.map((change, index) => (
          <li key={changes.length - index} className="wrap-anywhere grid gap-0.5 px-4 py-3">
            <h3 className="font-medium">{t(kindOf(change))}</h3>
            <div className="text-[13px]">
              <LineList lines={detailsOf(change)} isStacked />
            </div>
            <p className="text-muted text-xs">
              <Time at={change.at} style="precise" /> · {wording.actor(change.actor)}
            </p>
          </li>
        ))}
        {hasEarlier && <li className="px-4 py-3 text-muted">{t("earlier", { count: changes.length })}</li>}
      </ol>
    </Card>
  );
}

type ChangeKind = "calledOff" | "ended" | "paused" | "resumed" | "restarted" | "edited";

function kindOf({ at, before, after, ends }: SaleChange): ChangeKind {
  if (ends) return after.endsAtMs <= after.startsAtMs ? "calledOff" : "ended";
  if (before.paused !== after.paused) return after.paused ? "paused" : "resumed";
  return !before.paused && before.endsAtMs <= Date.parse(at) ? "restarted" : "edited";
}
