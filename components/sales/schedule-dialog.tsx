import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { createSaleAction } from "@/app/shops/[shopId]/sales/actions";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { useShop } from "@/components/shell/shop";
import { SkuField } from "@/components/sku/sku-field";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { fromLocalInput, toLocalInput } from "@/components/ui/local-time";
import { QuantityInput } from "@/components/ui/quantity-input";
import { MAX_ID_CHARACTERS, MAX_QUANTITY } from "@/lib/stock/limits";

const TIME_INPUT = { type: "datetime-local", step: 1, max: "9998-12-31T23:59", required: true };

export function ScheduleDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations();
  const shop = useShop();
  const router = useRouter();
  const create = useShopAction(createSaleAction);
  const [[defaultStart, defaultEnd]] = useState(() => [onTheHour(1), onTheHour(2)]);
  const [endProblem, setEndProblem] = useState<"endBeforeStart" | "endInPast" | null>(null);
  const nameTaken = create.refusal?.code === "id_reused";

  // The name is the sale's id, so sending the form again cannot make a second sale.
  function termsFrom({ id, sku, quota, limit, start = "", end = "" }: Record<string, string>): object | undefined {
    const endsAtMs = Date.parse(end);
    const problem = endsAtMs <= Date.parse(start) ? "endBeforeStart" : endsAtMs <= Date.now() ? "endInPast" : null;
    setEndProblem(problem);
    if (problem) return undefined;
    return {
      id: id?.trim(),
      sku,
      quota: Number(quota),
      perBuyerLimit: limit ? Number(limit) : null,
      startsAt: fromLocalInput(start),
      endsAt: fromLocalInput(end),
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
        <SkuField name="sku" label={t("stock.sku")} />
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label={t("sales.schedule.quota")} hint={t("sales.schedule.quotaHelp")}>
            <QuantityInput name="quota" max={MAX_QUANTITY} required />
          </Field>
          <Field label={t("sales.schedule.limit")} hint={t("sales.schedule.limitHelp")}>
            <QuantityInput name="limit" max={MAX_QUANTITY} />
          </Field>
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
