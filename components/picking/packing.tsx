import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import type { Picking } from "@/lib/stock/picking";
import { Parcel } from "./parcel";

interface PackingProps extends Pick<Picking, "orders" | "skus"> {
  /** The order has nothing left to ship. */
  onShipped: (orderId: string) => void;
}

/** One order at a time, starting with the oldest. */
export function Packing({ orders, skus, onShipped }: PackingProps): ReactNode {
  const t = useTranslations("picking");
  const [chosenId, setChosenId] = useState<string>();
  const order = orders.find(({ id }) => id === chosenId) ?? orders[0];
  if (!order) return null;
  return (
    <Card className="grid max-w-2xl gap-4 p-4">
      <Field label={t("packing", { count: orders.length })}>
        <Select
          value={order.id}
          onChange={({ target }) => {
            setChosenId(target.value);
            // A scanner would type into it, and so choose another order.
            target.blur();
          }}
        >
          {orders.map(({ id, buyer }) => (
            <option key={id} value={id}>
              {buyer ? `${id} · ${buyer}` : id}
            </option>
          ))}
        </Select>
      </Field>
      <Parcel key={order.id} order={order} skus={skus} onShipped={() => onShipped(order.id)} />
    </Card>
  );
}
