import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useId, useState } from "react";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import type { WriteInput } from "@/components/data/use-cases";
import { WriteForm } from "@/components/data/write-form";
import { useShop } from "@/components/shell/shop";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { useToast } from "@/components/ui/toast";
import { MAX_ID_CHARACTERS, MAX_NOTE_CHARACTERS } from "@/lib/stock/limits";
import { HoldOptions } from "./hold-options";
import { NewLineFields, newLinesOf } from "./new-line-fields";
import { usePreorderOffer } from "./use-preorder-offer";

export function NewOrderDialog({ channels = [], onClose }: { channels?: string[]; onClose: () => void }): ReactNode {
  const t = useTranslations();
  const shop = useShop();
  const router = useRouter();
  const toast = useToast();
  const place = useShopAction("placeOrder");
  const [suggestedId] = useState(() => `M-${newId().slice(0, 10).toUpperCase()}`);
  const channelsId = useId();
  const [rows, setRows] = useState([0]);
  const offer = usePreorderOffer(place.refusal);
  const idTaken = place.refusal?.code === "id_reused" || place.refusal?.code === "order_cancelled";

  function orderFrom(fields: Record<string, string>): WriteInput<"placeOrder"> {
    return {
      id: fields.id?.trim() ?? "",
      buyer: fields.buyer?.trim() || undefined,
      channel: fields.channel?.trim() || undefined,
      note: fields.note?.trim() || undefined,
      ...offer.withLines(newLinesOf(rows, fields)),
      ...(fields.hold ? { holdSeconds: Number(fields.hold) } : { paid: true }),
    };
  }

  return (
    <Dialog size="md" title={t("orders.new.title")} description={t("orders.new.help")} onClose={onClose}>
      <WriteForm
        ref={offer.ref}
        action={place}
        input={orderFrom}
        onDone={({ order: { id }, replayed }, _sent, resent) => {
          toast(t(replayed && !resent ? "orders.new.existed" : "orders.new.done", { id }));
          router.push(shop.href("/order", { id }));
        }}
        explained={idTaken || Boolean(offer.notice)}
        submitLabel={t("orders.new.submit")}
        onCancel={onClose}
      >
        <NewLineFields rows={rows} onChange={setRows} />
        <div className="grid gap-4 border-t pt-4 sm:grid-cols-2">
          <Field label={t("orders.new.id")} error={idTaken && t("orders.new.idTaken")}>
            <Input
              name="id"
              defaultValue={suggestedId}
              autoComplete="off"
              pattern=".*\S.*"
              maxLength={MAX_ID_CHARACTERS}
              required
            />
          </Field>
          <Field label={t("orders.new.buyer")}>
            <Input name="buyer" autoComplete="off" maxLength={MAX_ID_CHARACTERS} />
          </Field>
          <Field label={t("orders.new.payment")} className="sm:col-span-2">
            <Select name="hold">
              <option value="">{t("orders.new.paid")}</option>
              <HoldOptions label={(length) => t("orders.new.hold", { length })} />
            </Select>
          </Field>
          <Field label={t("orders.new.channel")} hint={t("orders.new.channelHelp")}>
            <Input name="channel" list={channelsId} autoComplete="off" maxLength={MAX_ID_CHARACTERS} />
          </Field>
          <datalist id={channelsId}>
            {channels.map((channel) => (
              <option key={channel} value={channel} />
            ))}
          </datalist>
          <Field label={t("orders.new.note")} hint={t("orders.new.noteHelp")}>
            <Input name="note" autoComplete="off" maxLength={MAX_NOTE_CHARACTERS} />
          </Field>
        </div>
        {offer.notice}
      </WriteForm>
    </Dialog>
  );
}
