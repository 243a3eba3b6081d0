import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useShopAction } from "@/components/data/use-action";
import type { WriteInput } from "@/components/data/use-cases";
import { useRead } from "@/components/data/use-read";
import { WriteForm } from "@/components/data/write-form";
import { Expected } from "@/components/deliveries/parts";
import { QuantityInput } from "@/components/lines/quantity-input";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { toLocalInput } from "@/components/ui/local-time";
import { Notice } from "@/components/ui/notice";
import { RadioCard } from "@/components/ui/radio-card";
import { useToast } from "@/components/ui/toast";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { owedBySuppliers, type PreorderTerms, preorderable, stillWaiting } from "@/lib/stock/records/preorder";
import type { InventorySku } from "@/lib/stock/views/inventory";

const WAYS = ["incoming", "number", "off"] as const;

export function PreorderDialog({
  sku: { code, mysql },
  onClose,
}: {
  sku: InventorySku;
  onClose: () => void;
}): ReactNode {
  const t = useTranslations("sku.preorder");
  const toast = useToast();
  const define = useShopAction("defineSku");
  const [before] = useState(mysql.preorder);
  const [owed, waiting] = [owedBySuppliers(mysql), stillWaiting(mysql)];
  const followsSuppliers = before ? before.limit === "incoming" : owed > 0;
  const [way, setWay] = useState<(typeof WAYS)[number]>(followsSuppliers ? "incoming" : "number");
  const [limit, setLimit] = useState(typeof before?.limit === "number" ? `${before.limit}` : "");
  const dayBefore = dayOf(before?.expectedAt);
  const [day, setDay] = useState(dayBefore);
  const preorder: PreorderTerms | null =
    way === "off"
      ? null
      : {
          limit: way === "incoming" ? way : unitsIn(limit),
          // A program may have set a time of day, which this field cannot show.
          expectedAt: day === dayBefore ? before?.expectedAt : day || undefined,
        };

  return (
    <Dialog size="md" title={t("of", { code })} description={t("help")} onClose={onClose}>
      <WriteForm
        action={define}
        input={(): WriteInput<"defineSku"> => ({ code, preorder })}
        onDone={() => {
          toast(t(preorder ? "saved" : "stopped", { code }));
          onClose();
        }}
        submitLabel={t(preorder ? "save" : "stop")}
        onCancel={onClose}
      >
        <div role="radiogroup" aria-label={t("howMany")} className="grid gap-2">
          {WAYS.filter((each) => before || each !== "off").map((each) => (
            <RadioCard
              key={each}
              name="way"
              label={t(`way.${each}`)}
              help={t(`way.${each}Help`, { owed, waiting })}
              checked={way === each}
              onChange={() => setWay(each)}
            />
          ))}
        </div>
        {preorder && (
          <div className="grid gap-4 sm:grid-cols-2">
            {way === "number" && (
              <Field label={t("limit")}>
                <QuantityInput
                  min={before?.limit === 0 ? 0 : 1}
                  required
                  value={limit}
                  onChange={({ target }) => setLimit(target.value)}
                />
              </Field>
            )}
            <Field label={t("day")} hint={<WithoutDay code={code} />}>
              <Input type="date" max="9998-12-31" value={day} onChange={({ target }) => setDay(target.value)} />
            </Field>
          </div>
        )}
        {preorder && (way === "incoming" || limit !== "") && (
          <Notice>
            {t("preview", { available: mysql.available, waiting, room: preorderable({ ...mysql, preorder }) })}
          </Notice>
        )}
      </WriteForm>
    </Dialog>
  );
}

function dayOf(expectedAt = ""): string {
  return expectedAt.includes("T") ? toLocalInput(new Date(expectedAt)).slice(0, 10) : expectedAt;
}

function WithoutDay({ code }: { code: string }): ReactNode {
  const t = useTranslations("sku.preorder");
  const { deliveryId = "", expectedAt } = useRead("sku-links", { code }).data?.nextArrival ?? {};
  return expectedAt ? t.rich("dayOfOrder", { id: deliveryId, at: () => <Expected at={expectedAt} /> }) : t("dayHint");
}
