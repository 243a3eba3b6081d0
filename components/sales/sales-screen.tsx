"use client";

import { Plus, Zap } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { CursorPagination } from "@/components/data/cursor-pagination";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { useUrlParams } from "@/components/data/use-url-params";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { SalesTable } from "./sales-table";
import { ScheduleDialog } from "./schedule-dialog";

const POLL_MS = 2_000;

export function SalesScreen(): ReactNode {
  const t = useTranslations("sales");
  const shop = useShop();
  const [{ cursor }] = useUrlParams();
  const read = useRead("sales", { cursor }, { pollMs: POLL_MS });
  const [scheduling, setScheduling] = useState(false);
  return (
    <>
      <PageHeader
        title={t("title")}
        description={t("description")}
        actions={
          shop.can("staff") && (
            <Button variant="primary" onClick={() => setScheduling(true)}>
              <Plus />
              {t("schedule.title")}
            </Button>
          )
        }
      />
      <Card aria-busy={read.outdated}>
        <Loaded read={read}>
          {({ items, nextCursor }) => (
            <>
              {items.length > 0 ? (
                <SalesTable sales={items} />
              ) : (
                <EmptyState icon={Zap} title={t("emptyTitle")} description={t("emptyHelp")} />
              )}
              <CursorPagination nextCursor={nextCursor} />
            </>
          )}
        </Loaded>
      </Card>
      {scheduling && <ScheduleDialog onClose={() => setScheduling(false)} />}
    </>
  );
}
