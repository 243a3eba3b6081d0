// What the forms that schedule, edit and resume a sale share.
import { useTranslations } from "next-intl";
import { type ComponentProps, type ReactNode, useState } from "react";
import { QuantityInput } from "@/components/lines/quantity-input";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { fromLocalInput, toLocalInput } from "@/components/ui/local-time";
import { MAX_SALE_SKUS } from "@/lib/stock/limits";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { sellable } from "@/lib/stock/views/sale-stock";
import { sumOf } from "@/lib/util/sum-of";
import { type QuotaRow, QuotaRows } from "./quota-rows";
import { type Chosen, SalePicker } from "./sale-picker";

export type EndProblem = "endBeforeStart" | "endInPast" | null;

export function endProblemOf(start: string, end: string, mayHavePassed = false): EndProblem {
  const endsAtMs = Date.parse(end);
  if (endsAtMs <= Date.parse(start)) return "endBeforeStart";
  return endsAtMs <= Date.now() && !mayHavePassed ? "endInPast" : null;
}

/** Undefined for a time that was left as it was, since its field drops the milliseconds. */
export function changedTime(typed: string, was: string): string | undefined {
  return fromLocalInput(typed) === fromLocalInput(toLocalInput(new Date(was))) ? undefined : fromLocalInput(typed);
}

export function onTheHour(hoursAhead: number): string {
  const at = new Date();
  at.setMinutes(60 * hoursAhead, 0, 0);
  return toLocalInput(at);
}

export function TimeInput(props: ComponentProps<"input">): ReactNode {
  return <Input type="datetime-local" step={1} max="9998-12-31T23:59" required {...props} />;
}

interface TypedTerms {
  rows: QuotaRow[];
  limit: string;
  start: string;
  end: string;
}

export interface Terms extends TypedTerms {
  items: { sku: string; quota: number }[];
  totalQuota: number;
  limitTooHigh: boolean;
  skuProblem: "noSkus" | "tooManySkus" | null;
  endProblem: EndProblem;
  change: (changes: Partial<TypedTerms>) => void;
  add: (skus: Chosen[]) => void;
  /** Shows what is wrong, and says whether they can be sent. */
  check: (endMayHavePassed?: boolean) => boolean;
}

export function useTerms(start: () => TypedTerms, onChange: () => void): Terms {
  const [first] = useState(start);
  const [typed, setTyped] = useState(first);
  const [skuProblem, setSkuProblem] = useState<Terms["skuProblem"]>(null);
  const [endProblem, setEndProblem] = useState<EndProblem>(null);
  const { rows, limit } = typed;
  const items = rows.map(({ code, quota }) => ({ sku: code, quota: unitsIn(quota) }));
  const totalQuota = sumOf(items, ({ quota }) => quota);
  const limitTooHigh = limit !== first.limit && totalQuota > 0 && unitsIn(limit) > totalQuota;

  function change(changes: Partial<TypedTerms>): void {
    const fits = (changes.rows ?? rows).length <= MAX_SALE_SKUS;
    setSkuProblem(fits ? null : "tooManySkus");
    setEndProblem(null);
    if (fits) setTyped({ ...typed, ...changes });
    onChange();
  }

  function add(skus: Chosen[]): void {
    const added = skus
      .filter(({ code }) => !rows.some((row) => row.code === code))
      .map((sku) => first.rows.find(({ code }) => code === sku.code) ?? { ...sku, quota: `${sellable(sku) || ""}` });
    change({ rows: [...rows, ...added] });
  }

  function check(endMayHavePassed?: boolean): boolean {
    const problem = endProblemOf(typed.start, typed.end, endMayHavePassed);
    setEndProblem(problem);
    if (rows.length === 0) setSkuProblem("noSkus");
    return !problem && rows.length > 0 && !limitTooHigh;
  }

  return { ...typed, items, totalQuota, limitTooHigh, skuProblem, endProblem, change, add, check };
}

export function SkuFields({ terms: { rows, skuProblem, add, change } }: { terms: Terms }): ReactNode {
  const t = useTranslations("sales.schedule");
  return (
    <>
      <SalePicker
        suggests={rows.length === 0}
        error={skuProblem && t(skuProblem, { max: MAX_SALE_SKUS })}
        onAdd={add}
      />
      {rows.length > 0 && <QuotaRows rows={rows} onChange={(changed) => change({ rows: changed })} />}
    </>
  );
}

export function LimitField({ terms }: { terms: Terms }): ReactNode {
  const t = useTranslations("sales.schedule");
  return (
    <Field
      label={t("limit")}
      hint={t("limitHelp")}
      error={terms.limitTooHigh && t("limitTooHigh", { quota: terms.totalQuota })}
    >
      <QuantityInput value={terms.limit} onChange={({ target }) => terms.change({ limit: target.value })} />
    </Field>
  );
}

export function TimeFields({ terms, endHint }: { terms: Terms; endHint?: ReactNode }): ReactNode {
  const t = useTranslations("sales");
  const { start, end, endProblem, change } = terms;
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <Field label={t("starts")}>
        <TimeInput value={start} onChange={({ target }) => change({ start: target.value })} />
      </Field>
      <Field label={t("ends")} hint={endHint} error={endProblem && t(`schedule.${endProblem}`)}>
        <TimeInput value={end} onChange={({ target }) => change({ end: target.value })} />
      </Field>
    </div>
  );
}
