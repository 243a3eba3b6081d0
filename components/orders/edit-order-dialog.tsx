import { Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import type { WriteInput } from "@/components/data/use-cases";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { skuKey } from "@/lib/stock/records/sku";
import type { OrderStory } from "@/lib/stock/views/orders";
import { LineRow, LineRows } from "./line-row";
import { NewLineFields, newLinesOf } from "./new-line-fields";
import { renewable } from "./new-parts";
import { OrderForm } from "./order-form";
import { usePreorderOffer } from "./use-preorder-offer";

interface EditOrderDialogProps {
  story: OrderStory;
  onClose: () => void;
}

export function EditOrderDialog({ story, onClose }: EditOrderDialogProps): ReactNode {
  const t = useTranslations("orders");
  const toast = useToast();
  const amend = useShopAction("amendOrder");
  const { order, skus } = story;
  const [id] = useState(newId);
  const names = new Map(skus.map(({ code, name }) => [code, name]));
  const own = order.lines
    .map((line) => ({ ...line, name: names.get(line.sku) ?? "", wanted: line.quantity - line.cancelled }))
    .filter(({ wanted }) => wanted > 0);
  const offer = usePreorderOffer(amend.refusal, order.status === "expired" ? [] : own);
  const [typed, setTyped] = useState(() => own.map(({ wanted }) => `${wanted}`));
  const [added, setAdded] = useState<number[]>([]);
  const kept = own.map(({ sku }, index) => ({ sku, quantity: unitsIn(typed[index]) }));
  const isChanged = added.length > 0 || own.some(({ wanted }, index) => `${wanted}` !== typed[index]);
  const isEmptied = added.length === 0 && typed.every((text) => text === "0");

  function amendmentFrom(fields: Record<string, string>): WriteInput<"amendOrder"> {
    const gained = newLinesOf(added, fields);
    const codes = new Set(gained.map(({ sku }) => skuKey(sku)));
    // Removed and added again, which gives a bundle the parts that it has now.
    const again = new Set(kept.flatMap(({ sku, quantity }) => (quantity === 0 && codes.has(skuKey(sku)) ? sku : [])));
    const newParts = renewable(story).filter((sku) => again.has(sku));
    const amendment = {
      id,
      ...offer.withLines([...kept.filter(({ sku }) => !again.has(sku)), ...gained]),
      newParts: newParts.length > 0 ? newParts : undefined,
      expectedVersion: order.version,
    };
    return { orderId: order.id, amendment };
  }

  function finish(): void {
    toast(t("edit.done"));
    onClose();
  }

  return (
    <Dialog
      size="md"
      title={t("edit.title", { id: order.id })}
      description={t("edit.help", { status: order.status })}
      onClose={onClose}
    >
      <OrderForm
        ref={offer.ref}
        explained={Boolean(offer.notice)}
        action={amend}
        input={amendmentFrom}
        onDone={finish}
        submitLabel={t("edit.submit")}
        disabled={!isChanged || isEmptied}
        onCancel={onClose}
      >
        <LineRows>
          {own.map(({ sku, name, shipped, parts, waiting }, index) => (
            <LineRow
              key={sku}
              sku={sku}
              name={shipped > 0 ? t("edit.shipped", { name, count: shipped }) : name}
              {...{ parts, waiting }}
              min={shipped}
              required
              typed={typed[index] ?? ""}
              onType={(next) => setTyped(typed.with(index, next))}
              beside={
                <Button
                  variant="ghost"
                  size="icon"
                  aria-label={t("edit.remove", { sku })}
                  disabled={typed[index] === `${shipped}`}
                  onClick={() => setTyped(typed.with(index, `${shipped}`))}
                >
                  <Trash2 />
                </Button>
              }
            />
          ))}
        </LineRows>
        <NewLineFields rows={added} onChange={setAdded} after={own.length} />
        {isEmptied && <Notice>{t("edit.emptied")}</Notice>}
        {offer.notice}
      </OrderForm>
    </Dialog>
  );
}
