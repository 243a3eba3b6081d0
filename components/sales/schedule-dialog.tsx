import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useShopAction } from "@/components/data/use-action";
import type { WriteInput } from "@/components/data/use-cases";
import { WriteForm } from "@/components/data/write-form";
import { useShop } from "@/components/shell/shop";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { fromLocalInput } from "@/components/ui/local-time";
import { RadioCard } from "@/components/ui/radio-card";
import { MAX_ID_CHARACTERS } from "@/lib/stock/limits";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { BlockedBundles } from "./blocked-bundles";
import { LimitField, onTheHour, SkuFields, TimeFields, useTerms } from "./terms-fields";

export function ScheduleDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations("sales.schedule");
  const shop = useShop();
  const router = useRouter();
  const create = useShopAction("scheduleSale");
  const terms = useTerms(() => ({ rows: [], limit: "", start: onTheHour(1), end: onTheHour(2) }), create.reset);
  const [exclusive, setExclusive] = useState(true);
  const nameTaken = create.refusal?.code === "id_reused";

  // The name is the sale's id, so sending the form again cannot make a second sale.
  function termsFrom({ id = "" }: Record<string, string>): WriteInput<"scheduleSale"> | undefined {
    if (!terms.check()) return undefined;
    return {
      id: id.trim(),
      items: terms.items,
      exclusive,
      perBuyerLimit: unitsIn(terms.limit) || null,
      startsAt: fromLocalInput(terms.start) ?? "",
      endsAt: fromLocalInput(terms.end) ?? "",
    };
  }

  return (
    <Dialog size="md" title={t("title")} description={t("help")} onClose={onClose}>
      <WriteForm
        action={create}
        input={termsFrom}
        onDone={({ sale }) => router.push(shop.href("/sale", { id: sale.id }))}
        explained={nameTaken}
        submitLabel={t("submit")}
        onCancel={onClose}
      >
        <Field label={t("name")} hint={t("nameHelp")} error={nameTaken && t("nameTaken")}>
          <Input name="id" autoComplete="off" pattern=".*\S.*" maxLength={MAX_ID_CHARACTERS} required />
        </Field>
        <SkuFields terms={terms} />
        <fieldset className="grid gap-2 sm:grid-cols-2">
          <legend className="mb-1.5 font-medium text-[13px]">{t("access")}</legend>
          {(["exclusive", "shared"] as const).map((access) => (
            <RadioCard
              key={access}
              name="access"
              value={access}
              checked={exclusive === (access === "exclusive")}
              onChange={() => setExclusive(access === "exclusive")}
              label={t(access)}
              help={t(`${access}Help`)}
            />
          ))}
        </fieldset>
        <BlockedBundles terms={terms} exclusive={exclusive} />
        <LimitField terms={terms} />
        <TimeFields terms={terms} />
      </WriteForm>
    </Dialog>
  );
}
