"use client";

import { Printer } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { AisleChoice, useAisle } from "@/components/count/aisle-choice";
import { SkuName } from "@/components/count/aisle-table";
import { useKept } from "@/components/data/use-kept";
import { useRead } from "@/components/data/use-read";
import { QuantityInput } from "@/components/lines/quantity-input";
import { ScanDesk } from "@/components/lines/scan-desk";
import { slimSku, useEntry } from "@/components/lines/use-entry";
import { type LineSku, type Tally, useSheet } from "@/components/lines/use-sheet";
import { Button } from "@/components/ui/button";
import { Card, CardBody } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Select, Switch } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { unitsAt } from "@/lib/stock/records/location";
import { skuKey } from "@/lib/stock/records/sku";
import { AISLE_PAGE_SIZE } from "@/lib/stock/views/aisle";
import { type Label, LabelPages } from "./label-pages";
import { PAPERS, type PaperName } from "./papers";
import { symbolOf } from "./symbol";

const MAX_LABELS = 2_000;

interface Copies extends Tally {
  /** Scanned or pasted, and so listed whatever the range. */
  pinned?: boolean;
}

interface LabelDetails {
  /** One for each unit at the location, until some copies are typed. */
  perUnit: boolean;
  used: string;
}

/** Lists the SKUs that the URL names, or else those of a range of bins, after any that are scanned. */
export function LabelsScreen(): ReactNode {
  const t = useTranslations("labels");
  const [aisle] = useAisle();
  const { location } = aisle;
  const asked = useSearchParams().getAll("code").map(skuKey);
  const name = `labels:${asked.join("\n")}`;
  const sheet = useSheet<Copies, LabelDetails>(name, { store: "sessionStorage" });
  const { perUnit = false, used = "0" } = sheet.details ?? {};
  const entry = useEntry<Copies>({
    name,
    sheet,
    skuOf: slimSku,
    lists: "replace",
    takesBundles: true,
    lineOf: ({ sku, total, stored }) => ({
      sku,
      text: `${perUnit && stored ? unitsAt(stored.mysql, location) : total}`,
      pinned: true,
    }),
  });
  // Only their keys are kept, since a bin and units are those of the location in view.
  const keys = sheet.tallies.flatMap(({ sku, pinned }) => (pinned ? sku.key : [])).reverse();
  const hasNamed = keys.length + asked.length > 0;
  const hasRange = Boolean(aisle.from || aisle.to);
  const named = useRead("aisle-skus", { location, keys, codes: asked }, { enabled: hasNamed });
  const ranged = useRead("aisle", { ...aisle }, { enabled: hasRange });
  const [byName, inRange] = [hasNamed ? named : undefined, hasRange ? ranged : undefined];
  const isBehind = entry.busy || [byName, inRange].some((read) => read && (read.outdated || !read.data));
  const [paperName = "a4", setPaper] = useKept<PaperName>("label-paper", "localStorage");

  const typedOf = (key: string): string | undefined => (perUnit ? undefined : sheet.byKey.get(key)?.text);
  const paper = PAPERS[paperName];
  const perPage = paper.columns * paper.rows;
  const all = [byName, inRange].flatMap((read) => read?.data?.skus ?? []);
  const lines = [...new Map(all.map((sku) => [sku.key, sku])).values()].map((sku) => {
    const text = sku.barcodes[0] ?? sku.code;
    const symbol = symbolOf(text, sku.barcodes.length > 0, paper);
    const caption = [...new Set([sku.bin, sku.code, text])].filter(Boolean).join(" · ");
    const typed = typeof symbol === "string" ? "0" : (typedOf(sku.key) ?? `${perUnit ? sku.units : 1}`);
    return { sku, text, symbol, caption, typed, copies: unitsIn(typed) };
  });
  const total = lines.reduce((sum, { copies }) => sum + copies, 0);
  const labels = (total > MAX_LABELS ? [] : lines).flatMap(({ sku, symbol, caption, copies }) =>
    typeof symbol === "string" ? [] : Array<Label>(copies).fill({ name: sku.name, caption, symbol }),
  );

  /** The numbers that were worked out become typed ones. */
  function stopFollowing(): void {
    if (!perUnit) return;
    sheet.put(lines.map(({ sku, typed }) => copiesOf(sku, typed)));
    sheet.setDetails({ used, perUnit: false });
  }

  function copiesOf({ key, code, name: own }: LineSku, text: string): Copies {
    return { ...sheet.byKey.get(key), sku: { key, code, name: own }, text };
  }

  return (
    <>
      <div className="grid grid-cols-1 gap-4 print:hidden">
        <PageHeader
          title={t("title")}
          description={t("description")}
          actions={
            <Button variant="primary" disabled={labels.length === 0 || isBehind} onClick={() => window.print()}>
              <Printer />
              {t("print", { count: labels.length })}
            </Button>
          }
        />
        <AisleChoice />
        <ScanDesk entry={entry} hint={t("scanHint")} />
        <RefusalNotice refusal={byName?.refusal ?? inRange?.refusal ?? null} />
        {inRange?.data?.hasMore && <Notice tone="warn">{t("cut", { max: AISLE_PAGE_SIZE })}</Notice>}
        {total > MAX_LABELS && <Notice tone="warn">{t("tooMany", { max: MAX_LABELS })}</Notice>}
        <Card>
          {lines.length === 0 ? (
            <EmptyState title={t("none")} description={t("noneHint")} />
          ) : (
            <>
              <Table label={t("list")}>
                <thead>
                  <tr>
                    <Th>{t("sku")}</Th>
                    <Th>{t("barcode")}</Th>
                    <Th numeric className="w-24">
                      {t("copies")}
                    </Th>
                  </tr>
                </thead>
                <tbody>
                  {lines.map(({ sku, text, symbol, typed }) => (
                    <Tr key={sku.key}>
                      <Td>
                        <SkuName sku={sku} />
                      </Td>
                      <Td className="wrap-anywhere min-w-32 text-[13px]">
                        {typeof symbol === "string" ? <span className="text-bad">{t(symbol, { text })}</span> : text}
                      </Td>
                      <Td>
                        <QuantityInput
                          aria-label={t("copiesOf", { code: sku.code })}
                          min={0}
                          max={MAX_LABELS}
                          disabled={typeof symbol === "string"}
                          value={typed}
                          onChange={({ target }) => {
                            stopFollowing();
                            sheet.put([copiesOf(sku, target.value)]);
                          }}
                        />
                      </Td>
                    </Tr>
                  ))}
                </tbody>
              </Table>
              <CardBody className="flex flex-wrap items-end gap-3 border-t">
                <Field label={t("paper.label")}>
                  <Select value={paperName} onChange={({ target }) => setPaper(target.value as PaperName)}>
                    {(Object.keys(PAPERS) as PaperName[]).map((name) => (
                      <option key={name} value={name}>
                        {t(`paper.${name}`)}
                      </option>
                    ))}
                  </Select>
                </Field>
                {perPage > 1 && (
                  <Field label={t("used")}>
                    <QuantityInput
                      min={0}
                      max={perPage - 1}
                      value={used}
                      onChange={({ target }) => sheet.setDetails({ perUnit, used: target.value })}
                    />
                  </Field>
                )}
                <Switch
                  label={t("perUnit")}
                  className="h-9 sm:ml-auto"
                  checked={perUnit}
                  onChange={() => sheet.setDetails({ used, perUnit: !perUnit })}
                />
                {sheet.isEdited && <Button onClick={() => sheet.replace(undefined)}>{t("startOver")}</Button>}
              </CardBody>
            </>
          )}
        </Card>
      </div>
      {labels.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        <section aria-label={t("preview")} tabIndex={0} className="not-print:overflow-x-auto not-print:p-px">
          <LabelPages
            labels={[...Array<null>(Math.min(unitsIn(used), perPage - 1)).fill(null), ...labels]}
            paper={paper}
          />
        </section>
      )}
    </>
  );
}
