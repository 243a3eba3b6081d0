import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useShopAction } from "@/components/data/use-action";
import type { WriteInput } from "@/components/data/use-cases";
import { WriteForm } from "@/components/data/write-form";
import { QuantityInput } from "@/components/lines/quantity-input";
import { useShop } from "@/components/shell/shop";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { fromLocalInput, toLocalInput } from "@/components/ui/local-time";
import { RadioCard } from "@/components/ui/radio-card";
import { MAX_ID_CHARACTERS, MAX_SALE_SKUS } from "@/lib/stock/limits";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { type QuotaRow, QuotaRows } from "./quota-rows";
import { type Chosen, SalePicker } from "./sale-picker";

const TIME_INPUT = { type: "datetime-local", step: 1, max: "9998-12-31T23:59", required: true };

export function ScheduleDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations();
  const shop = useShop();
  const router = useRouter();
  const create = useShopAction("scheduleSale");
  const [[defaultStart, defaultEnd]] = useState(() => [onTheHour(1), onTheHour(2)]);
  const [endProblem, setEndProblem] = useState<"endBeforeStart" | "endInPast" | null>(null);
  const [rows, setRows] = useState<QuotaRow[]>([]);
  const [skuProblem, setSkuProblem] = useState<"noSkus" | "tooManySkus" | null>(null);
  const [limit, setLimit] = useState("");
  const nameTaken = create.refusal?.code === "id_reused";
  const totalQuota = rows.reduce((total, { quota }) => total + unitsIn(quota), 0);
  const limitTooHigh = totalQuota > 0 && unitsIn(limit) > totalQuota;

  function changeRows(changed: QuotaRow[]): void {
    const fits = changed.length <= MAX_SALE_SKUS;
    setSkuProblem(fits ? null : "tooManySkus");
    if (fits) setRows(changed);
    create.reset();
  }

  function add(skus: Chosen[]): void {
    const added = skus.filter(({ code }) => !rows.some((row) => row.code === code));
    changeRows([...rows, ...added.map((sku) => ({ ...sku, quota: `${sku.available || ""}` }))]);
  }

  // The name is the sale's id, so sending the form again cannot make a second sale.
  function termsFrom({
    id = "",
    access,
    start = "",
    end = "",
  }: Record<string, string>): WriteInput<"scheduleSale"> | undefined {
    const endsAtMs = Date.parse(end);
    const problem = endsAtMs <= Date.parse(start) ? "endBeforeStart" : endsAtMs <= Date.now() ? "endInPast" : null;
    setEndProblem(problem);
    if (rows.length === 0) setSkuProblem("noSkus");
    if (problem || rows.length === 0 || limitTooHigh) return undefined;
    return {
      id: id.trim(),
      items: rows.map(({ code, quota }) => ({ sku: code, quota: unitsIn(quota) })),
      exclusive: access === "exclusive",
      perBuyerLimit: unitsIn(limit) || null,
      startsAt: fromLocalInput(start) ?? "",
      endsAt: fromLocalInput(end) ?? "",
    };
  }

  return (
    <Dialog size="md" title={t("sales.schedule.title")} description={t("sales.schedule.help")} onClose={onClose}>
      <WriteForm
        action={create}
        input={termsFrom}
        onDone={({ sale }) => router.push(shop.href("/sale", { id: sale.id }))}
        explained={nameTaken}
        submitLabel={t("sales.schedule.submit")}
        onCancel={onClose}
      >
        <Field
          label={t("sales.schedule.name")}
          hint={t("sales.schedule.nameHelp")}
          error={nameTaken && t("sales.schedule.nameTaken")}
        >
          <Input name="id" autoComplete="off" pattern=".*\S.*" maxLength={MAX_ID_CHARACTERS} required />
        </Field>
        <SalePicker
          suggests={rows.length === 0}
          error={skuProblem && t(`sales.schedule.${skuProblem}`, { max: MAX_SALE_SKUS })}
          onAdd={add}
        />
        {rows.length > 0 && <QuotaRows rows={rows} onChange={changeRows} />}
        <fieldset className="grid gap-2 sm:grid-cols-2">
          <legend className="mb-1.5 font-medium text-[13px]">{t("sales.schedule.access")}</legend>
          {(["exclusive", "shared"] as const).map((access) => (
            <RadioCard
              key={access}
              name="access"
              value={access}
              required
              label={t(`sales.schedule.${access}`)}
              help={t(`sales.schedule.${access}Help`)}
            />
          ))}
        </fieldset>
        <Field
          label={t("sales.schedule.limit")}
          hint={t("sales.schedule.limitHelp")}
          error={limitTooHigh && t("sales.schedule.limitTooHigh", { quota: totalQuota })}
        >
          <QuantityInput value={limit} onChange={(event) => setLimit(event.target.value)} />
        </Field>
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label={t("sales.starts")}>
            <Input name="start" defaultValue={defaultStart} onChange={() => setEndProblem(null)} {...TIME_INPUT} />
          </Field>
          <Field label={t("sales.ends")} error={endProblem && t(`sales.schedule.${endProblem}`)}>
            <Input name="end" defaultValue={defaultEnd} onChange={() => setEndProblem(null)} {...TIME_INPUT} />
          </Field>
        </div>
      </WriteForm>
    </Dialog>
  );
}

function onTheHour(hoursAhead: number): string {
  const at = new Date();
  at.setMinutes(60 * hoursAhead, 0, 0);
  return toLocalInput(at);
}
