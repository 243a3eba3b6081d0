"use client";

import { Printer } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { AisleChoice, useAisle } from "@/components/count/aisle-choice";
import { SkuName } from "@/components/count/aisle-table";
import { useKept } from "@/components/data/use-kept";
import { useRead } from "@/components/data/use-read";
import { ScanField } from "@/components/scan/scan-field";
import { signalScan } from "@/components/scan/signal";
import { useScanLookup } from "@/components/scan/use-scan-lookup";
import { Button } from "@/components/ui/button";
import { Card, CardBody } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { QuantityInput } from "@/components/ui/quantity-input";
import { EmptyState } from "@/components/ui/states";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import type { Refusal } from "@/lib/stock/results";
import { skuKey } from "@/lib/stock/sku";
import { AISLE_PAGE_SIZE, type AislePage, type AisleSku } from "@/lib/stock/views/aisle";
import { type Label, LabelPages } from "./label-pages";
import { PAPERS, type PaperName } from "./papers";
import { symbolOf } from "./symbol";

const MAX_LABELS = 2_000;

/** Lists the SKUs that the URL names, or else those of a range of bins, after any that are scanned. */
export function LabelsScreen(): ReactNode {
  const t = useTranslations("labels");
  const [aisle] = useAisle();
  const { location } = aisle;
  const keys = useSearchParams().getAll("code").map(skuKey);
  const hasRange = Boolean(aisle.from || aisle.to);
  const named = useRead<AislePage>("aisle-skus", {}, { body: { location, keys }, enabled: keys.length > 0 });
  const ranged = useRead<AislePage>("aisle", { ...aisle }, { enabled: hasRange });
  const inRange = hasRange ? ranged.data : undefined;
  const lookUp = useScanLookup<AisleSku>("aisle-scan", { location });
  const [scanned, setScanned] = useState<AisleSku[]>([]);
  const [refusal, setRefusal] = useState<Refusal | null>(null);
  const [typed, setTyped] = useState(new Map<string, string>());
  const [paperName = "a4", setPaper] = useKept<PaperName>("label-paper", "localStorage");
  const [used, setUsed] = useState("0");

  const paper = PAPERS[paperName];
  const perPage = paper.columns * paper.rows;
  const all = [...scanned, ...(named.data?.skus ?? []), ...(inRange?.skus ?? [])];
  const lines = [...new Map(all.map((sku) => [sku.key, sku])).values()].map((sku) => {
    const text = sku.barcodes[0] ?? sku.code;
    const symbol = symbolOf(text, sku.barcodes.length > 0, paper.label[0] - 2);
    const caption = [...new Set([sku.bin, sku.code, text])].filter(Boolean).join(" · ");
    const copies = typeof symbol === "string" ? 0 : wholeUpTo(typed.get(sku.key) ?? "1", MAX_LABELS + 1);
    return { sku, text, symbol, caption, copies };
  });
  const total = lines.reduce((sum, { copies }) => sum + copies, 0);
  const labels = (total > MAX_LABELS ? [] : lines).flatMap(({ sku, symbol, caption, copies }) =>
    typeof symbol === "string" ? [] : Array<Label>(copies).fill({ name: sku.name, caption, symbol }),
  );

  async function add(text: string): Promise<void> {
    const found = await lookUp(text);
    signalScan(found.ok);
    setRefusal(found.ok ? null : found);
    if (found.ok) setScanned((earlier) => [found.sku, ...earlier]);
  }

  return (
    <>
      <div className="grid grid-cols-1 gap-4 print:hidden">
        <PageHeader
          title={t("title")}
          description={t("description")}
          actions={
            <Button variant="primary" disabled={labels.length === 0} onClick={() => window.print()}>
              <Printer />
              {t("print", { count: labels.length })}
            </Button>
          }
        />
        <div className="flex flex-wrap items-end gap-2">
          <ScanField className="min-w-64 flex-1" onScan={add} />
          <AisleChoice />
        </div>
        <RefusalNotice refusal={refusal ?? named.refusal ?? ranged.refusal} />
        {inRange?.hasMore && <Notice tone="warn">{t("cut", { max: AISLE_PAGE_SIZE })}</Notice>}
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
                  {lines.map(({ sku, text, symbol }) => (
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
                          value={typeof symbol === "string" ? 0 : (typed.get(sku.key) ?? 1)}
                          onChange={({ target }) => setTyped(new Map(typed).set(sku.key, target.value))}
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
                      onChange={({ target }) => setUsed(target.value)}
                    />
                  </Field>
                )}
                <Button
                  className="sm:ml-auto"
                  onClick={() => setTyped(new Map(all.map(({ key, units }) => [key, `${units}`])))}
                >
                  {t("perUnit")}
                </Button>
              </CardBody>
            </>
          )}
        </Card>
      </div>
      {labels.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        <section aria-label={t("preview")} tabIndex={0} className="not-print:overflow-x-auto not-print:p-px">
          <LabelPages labels={[...Array<null>(wholeUpTo(used, perPage - 1)).fill(null), ...labels]} paper={paper} />
        </section>
      )}
    </>
  );
}

function wholeUpTo(text: string, max: number): number {
  return Math.max(0, Math.min(Math.floor(Number(text)) || 0, max));
}
