import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Stat, Stats } from "@/components/ui/stat";
import { useMilliseconds } from "@/components/ui/use-milliseconds";
import type { SyncView } from "@/lib/stock/views/sync";

/** A healthy flush takes milliseconds. */
const LATE_MS = 2_000;

export function LiveStats({ view: { redisMs, mysqlMs, backlog, history } }: { view: SyncView }): ReactNode {
  const t = useTranslations("sync.live");
  const format = useFormatter();
  const milliseconds = useMilliseconds();
  const oldestMs = backlog?.oldestAgeMs ?? null;
  const flush = history?.flush;
  return (
    <Stats>
      {Object.entries({ Redis: redisMs, MySQL: mysqlMs }).map(([store, ms]) => (
        <Stat
          key={store}
          label={store}
          value={t(ms === null ? "down" : "up")}
          tone={ms === null ? "bad" : "good"}
          hint={ms !== null && t("roundTrip", { time: milliseconds(ms) })}
        />
      ))}
      <Stat label={t("waiting")} value={backlog ? format.number(backlog.waiting) : "–"} hint={t("waitingHint")} />
      <Stat
        label={t("oldest")}
        value={oldestMs === null ? "–" : milliseconds(oldestMs)}
        tone={(oldestMs ?? 0) > LATE_MS ? "warn" : undefined}
      />
      <Stat label={t("flushSize")} value={flush ? format.number(flush.operations) : "–"} hint={t("flushSizeHint")} />
      <Stat label={t("flushTime")} value={flush?.ms ? milliseconds(flush.ms) : "–"} />
    </Stats>
  );
}
