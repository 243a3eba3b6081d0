import { Printer } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import type { Line } from "@/lib/stock/commands";
import { gatherBundles, recipesOf } from "@/lib/stock/order-bundles";
import type { SlipLine } from "@/lib/stock/picking";
import { type OrderShipment, unshipped } from "@/lib/stock/records/order";
import type { OrderStory } from "@/lib/stock/views/orders";
import { PackingSlips, type Slip } from "./packing-slips";

interface ShipmentSlipProps {
  orderId: string;
  shipmentId: string;
}

/** The slip of a parcel that has shipped. */
export function ShipmentSlip({ orderId, shipmentId }: ShipmentSlipProps): ReactNode {
  const t = useTranslations("picking");
  const shop = useShop();
  const story = useRead("order", { orderId });
  const parcel = useRead("shipment", { orderId, shipmentId }, { held: true });
  return (
    <>
      <div className="print:hidden">
        <PageHeader
          back={{ href: shop.href("/order", { id: orderId }), label: t("backToOrder", { id: orderId }) }}
          title={t("slip")}
          actions={
            <Button variant="primary" disabled={!story.data || !parcel.data} onClick={() => window.print()}>
              <Printer />
              {t("print")}
            </Button>
          }
        />
      </div>
      <Loaded read={story}>
        {(read) => <Loaded read={parcel}>{({ shipment }) => <PackingSlips slips={[slipOf(read, shipment)]} />}</Loaded>}
      </Loaded>
    </>
  );
}

function slipOf({ order, skus }: OrderStory, shipment: Required<Pick<OrderShipment, "lines">>): Slip {
  const names = new Map(skus.map(({ code, name }) => [code, name]));
  const recipes = recipesOf(order.lines);
  const named = ({ sku, quantity }: Line): Omit<SlipLine, "parts"> => ({ sku, name: names.get(sku) ?? "", quantity });
  const lineOf = (sku: string, quantity: number): SlipLine => ({
    ...named({ sku, quantity }),
    parts: recipes.get(sku)?.map(named),
  });
  // A shipment has a line for each location.
  const units = new Map<string, number>();
  for (const { sku, quantity } of gatherBundles(shipment.lines, recipes))
    units.set(sku, quantity + (units.get(sku) ?? 0));
  const owed = order.status === "paid" ? order.lines.map((line) => lineOf(line.sku, unshipped(line))) : [];
  return {
    ...order,
    lines: [...units].map(([sku, quantity]) => lineOf(sku, quantity)),
    toFollow: owed.filter(({ quantity }) => quantity > 0),
    later: [],
  };
}
