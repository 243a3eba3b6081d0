import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useShopAction } from "@/components/data/use-action";
import type { WriteInput } from "@/components/data/use-cases";
import { WriteForm } from "@/components/data/write-form";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { toLocalInput } from "@/components/ui/local-time";
import { useTimeFormat } from "@/components/ui/time";
import { SaleForm, type SaleTaskProps } from "./sale-form";
import { changedTime, type EndProblem, endProblemOf, onTheHour, TimeInput } from "./terms-fields";

/** It expects no version: whatever else has changed, a pause is wanted at once and harms nothing. */
export function PauseDialog({ sale: { id, exclusive }, onClose }: SaleTaskProps): ReactNode {
  const t = useTranslations("sales.pause");
  const pause = useShopAction("editSale");
  return (
    <Dialog title={t("title", { id })} description={t("help", { exclusive: `${exclusive}` })} onClose={onClose}>
      <WriteForm
        action={pause}
        input={() => ({ saleId: id, paused: true })}
        onDone={onClose}
        submitLabel={t("submit")}
        onCancel={onClose}
      />
    </Dialog>
  );
}

export function ResumeDialog({ sale, onReload, onClose }: SaleTaskProps): ReactNode {
  const t = useTranslations("sales");
  const formatTime = useTimeFormat();
  const resume = useShopAction("editSale");
  const [problem, setProblem] = useState<EndProblem>(null);
  const { id, startsAt, endsAt, version } = sale;
  const [isLate] = useState(() => Date.parse(endsAt) <= Date.now());

  function input({ end = "" }: Record<string, string>): WriteInput<"editSale"> | undefined {
    const found = endProblemOf(startsAt, end);
    setProblem(found);
    return found
      ? undefined
      : { saleId: id, paused: false, endsAt: changedTime(end, endsAt), expectedVersion: version };
  }

  return (
    <Dialog
      title={t("resume.title", { id })}
      description={
        Date.parse(startsAt) > Date.now() ? t("resume.fromStart", { at: formatTime(startsAt) }) : t("resume.atOnce")
      }
      onClose={onClose}
    >
      <SaleForm
        action={resume}
        input={input}
        onDone={onClose}
        submitLabel={t("resume.submit")}
        onCancel={onClose}
        onReload={onReload}
      >
        <Field
          label={t("ends")}
          hint={isLate && t("resume.late", { at: formatTime(endsAt) })}
          error={problem && t(`schedule.${problem}`)}
        >
          <TimeInput
            name="end"
            defaultValue={isLate ? onTheHour(2) : toLocalInput(new Date(endsAt))}
            onChange={() => setProblem(null)}
          />
        </Field>
      </SaleForm>
    </Dialog>
  );
}
