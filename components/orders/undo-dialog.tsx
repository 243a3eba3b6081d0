import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { useShopAction } from "@/components/data/use-action";
import { fetchRead, useRead } from "@/components/data/use-read";
import { WriteForm } from "@/components/data/write-form";
import { useLocations } from "@/components/locations/use-locations";
import { useShop } from "@/components/shell/shop";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import { useWording } from "@/components/wording/use-wording";
import { unitsOfShares } from "@/lib/stock/origins";
import { MAIN } from "@/lib/stock/records/location";
import { type OrderStep, type OrderUndoPreview, unitsStanding, waitingAgain } from "@/lib/stock/views/orders";
import { groupBy } from "@/lib/util/group-by";
import { sumOf } from "@/lib/util/sum-of";
import { LineList } from "./line-list";

export interface Undoing {
  what: "shipment" | "return";
  id: string;
}

interface UndoDialogProps extends Undoing {
  orderId: string;
  onClose: () => void;
}

export function UndoDialog(props: UndoDialogProps): ReactNode {
  const t = useTranslations("orders.undo");
  const { orderId, what, id, onClose } = props;
  const read = useRead("order-undo", { orderId, what, id }, { fleeting: true });
  const UndoForm = what === "shipment" ? ShipmentForm : ReturnForm;
  return (
    <Dialog title={t(`${what}.title`)} description={t(`${what}.help`)} onClose={onClose}>
      <Loaded read={read}>{(preview) => <UndoForm {...props} preview={preview} />}</Loaded>
    </Dialog>
  );
}

type UndoFormProps = UndoDialogProps & { preview: OrderUndoPreview };

function ShipmentForm({ orderId, id, preview, onClose }: UndoFormProps): ReactNode {
  const t = useTranslations("orders");
  const toast = useToast();
  const undo = useShopAction("undoShipment");
  return (
    <WriteForm
      action={undo}
      input={() => ({ orderId, shipmentId: id })}
      onDone={() => {
        toast(t("undo.shipment.done"));
        onClose();
      }}
      submitLabel={t("undo.shipment.open")}
      disabled={!undo.unanswered && (preview.lines.length === 0 || preview.refusal !== undefined)}
      onCancel={onClose}
      cancelLabel={t("back")}
    >
      <Effects what="shipment" {...preview} />
    </WriteForm>
  );
}

function ReturnForm({ orderId, id, preview, onClose }: UndoFormProps): ReactNode {
  const t = useTranslations("orders");
  const toast = useToast();
  const shop = useShop();
  const units = unitsOfShares(preview.lines);
  const possible = sumOf(preview.lines, (line) => line.possible);
  const [unitsWhenSent, setUnitsWhenSent] = useState(units);
  const undo = useShopAction("undoReturn", {
    // A first try that went as far as it could leaves the second nothing but a refusal.
    async onSecondTry(refusal, { partly }) {
      const story = partly && (await fetchRead(shop.id, "order", { orderId }));
      if (!story) return refusal;
      if (!story.ok) return story;
      const isOwn = (step: OrderStep): boolean => step.kind === "return" && step.id === id;
      const hasGone = story.steps.some((step) => isOwn(step) && unitsStanding(step) < unitsWhenSent);
      return hasGone ? { ok: true, replayed: true, order: story.order } : refusal;
    },
  });
  const partly = possible < units;
  return (
    <WriteForm
      action={undo}
      input={() => {
        setUnitsWhenSent(units);
        return { orderId, returnId: id, partly };
      }}
      onDone={(_, sent) => {
        toast(t(sent.partly ? "undo.return.donePartly" : "undo.return.done"));
        onClose();
      }}
      submitLabel={partly && possible > 0 ? t("undo.return.partly", { possible, units }) : t("undo.return.open")}
      disabled={!undo.unanswered && possible === 0}
      explained={undo.refusal !== null && undo.refusal.code === preview.refusal?.code}
      onCancel={onClose}
      cancelLabel={t("back")}
    >
      <Effects what="return" {...preview} />
    </WriteForm>
  );
}

/** What the undo will do to the stock, and what stands in its way. */
function Effects({ what, lines, given, refusal }: OrderUndoPreview & Pick<Undoing, "what">): ReactNode {
  const t = useTranslations("orders.undo");
  const wording = useWording();
  const { selling, several, nameOf } = useLocations();
  if (lines.length === 0) return <Notice>{t("already")}</Notice>;
  const possible = what === "shipment" && refusal ? [] : lines.filter((line) => line.possible > 0);
  const sells = (location?: string): boolean => selling.some(({ id }) => id === location);
  const offSale = groupBy(
    possible.filter(({ location }) => sells(location)),
    ({ sku }) => sku,
  );
  const again = waitingAgain(given, (sku) => sumOf(offSale.get(sku) ?? [], (line) => line.possible));
  const words = possible.map(({ sku, location, possible: units }) => {
    if (location === undefined) return t("return.notRestocked", { sku, units });
    const facts = { sku, units, location: nameOf(location), named: `${several || location !== MAIN}` };
    if (what === "shipment") return t("shipment.line", facts);
    if (!sells(location)) return t("return.aside", facts);
    return t(again.some((line) => line.sku === sku) ? "return.given" : "return.onSale", facts);
  });
  return (
    <>
      {refusal && (
        <Notice tone="warn">
          {wording.refusal(refusal)} {what === "return" && t("return.later", { some: `${words.length > 0}` })}
        </Notice>
      )}
      {words.length > 0 && (
        <div className="wrap-anywhere rounded-lg bg-sunken px-3 py-2.5">
          <LineList lines={words} units={sumOf(possible, (line) => line.possible)} isStacked />
          <LineList lines={again.map((line) => t("waitAgain", line))} isStacked />
        </div>
      )}
    </>
  );
}
