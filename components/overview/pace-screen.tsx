"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { CursorPagination } from "@/components/data/cursor-pagination";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { useUrlParams } from "@/components/data/use-url-params";
import { useShop } from "@/components/shell/shop";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { Segmented } from "@/components/ui/segmented";
import { PACE_DAYS, RANKINGS } from "@/lib/stock/views/overview";
import { Counting, pollWhile } from "./counting";
import { PaceTable } from "./pace-table";

export function PaceScreen(): ReactNode {
  const t = useTranslations("overview");
  const [{ ranking: asked, cursor }, update] = useUrlParams();
  const ranking = RANKINGS.find((known) => known === asked) ?? "bestSellers";
  const read = useRead("pace", { ranking: asked, cursor }, { pollMs: (data) => pollWhile(!data?.items) });
  return (
    <>
      <PageHeader
        title={t("pace.title")}
        description={t(`pace.${ranking}Help`, { days: PACE_DAYS })}
        back={{ href: useShop().href(), label: t("title") }}
        actions={read.data?.items && read.data.counting && <Counting beside />}
      />
      <Segmented
        label={t("pace.ranking")}
        value={ranking}
        options={RANKINGS.map((value) => ({ value, label: t(`pace.${value}`) }))}
        onChange={(value) => update({ ranking: value, cursor: undefined })}
      />
      <Card>
        <Loaded read={read}>
          {({ items, nextCursor }) => (
            <>
              {items ? <PaceTable ranking={ranking} skus={items} /> : <Counting />}
              <CursorPagination key={ranking} nextCursor={nextCursor} />
            </>
          )}
        </Loaded>
      </Card>
    </>
  );
}
