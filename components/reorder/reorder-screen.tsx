"use client";

import { PackageCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { CursorPagination } from "@/components/data/cursor-pagination";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { useUrlParams } from "@/components/data/use-url-params";
import { Counting } from "@/components/overview/counting";
import { useShop } from "@/components/shell/shop";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Checkbox, Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { COVERS, settingsOf, WINDOWS } from "@/lib/stock/views/reorder";
import { SupplierCard } from "./supplier-card";

const COUNTING_POLL_MS = 1_000;

export function ReorderScreen(): ReactNode {
  const t = useTranslations("reorder");
  const shop = useShop();
  const [params, update] = useUrlParams();
  const read = useRead("reorder", params, {
    pollMs: (data) => (data?.counting ? COUNTING_POLL_MS : false),
  });
  const settings = settingsOf(params);
  const isOneGroup = Boolean(params.supplier || params.unsupplied);

  return (
    <>
      <PageHeader
        title={t("title")}
        description={t("description")}
        actions={
          <ButtonLink href={shop.href("/suppliers")} prefetch={false}>
            {t("suppliers.title")}
          </ButtonLink>
        }
      />
      <div className="flex flex-wrap items-end gap-x-4 gap-y-3">
        {(["window", "cover"] as const).map((name) => (
          <Field key={name} label={t(name)} className="w-40">
            <Select
              value={settings[name]}
              onChange={({ target }) => update({ [name]: target.value, cursor: undefined })}
            >
              {[...new Set([...(name === "window" ? WINDOWS : COVERS), settings[name]])].map((days) => (
                <option key={days} value={days}>
                  {t(`${name}Days`, { days })}
                </option>
              ))}
            </Select>
          </Field>
        ))}
        <Checkbox
          className="h-9"
          label={t("withoutSales")}
          checked={settings.withoutSales}
          onChange={({ target }) => update({ withoutSales: target.checked || undefined, cursor: undefined })}
        />
        {isOneGroup && (
          <Button onClick={() => update({ supplier: undefined, unsupplied: undefined, cursor: undefined })}>
            {t("allSuppliers")}
          </Button>
        )}
      </div>
      <Loaded read={read}>
        {({ groups, counting, nextCursor, currency, settings: used }) => (
          <div aria-busy={read.outdated} className="grid grid-cols-1 gap-4">
            {counting && Boolean(groups?.length) && <Notice tone="warn">{t("counting")}</Notice>}
            {groups?.map((group) => (
              <SupplierCard
                key={group.supplier ?? ""}
                group={group}
                settings={used}
                currency={currency}
                onSeeAll={
                  isOneGroup || group.rows.length === group.skus
                    ? undefined
                    : () =>
                        update({
                          supplier: group.supplier,
                          unsupplied: !group.supplier || undefined,
                          cursor: undefined,
                        })
                }
              />
            ))}
            {!groups?.length && (
              <Card>
                {groups && !counting ? (
                  <EmptyState
                    icon={PackageCheck}
                    title={t("none")}
                    description={t("noneHelp", { days: used.window })}
                  />
                ) : (
                  <Counting />
                )}
              </Card>
            )}
            <Card className="empty:hidden [&>nav]:border-0">
              <CursorPagination key={`${params.supplier}`} nextCursor={nextCursor} />
            </Card>
          </div>
        )}
      </Loaded>
    </>
  );
}
