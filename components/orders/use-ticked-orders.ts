import { useKept } from "@/components/data/use-kept";
import type { Order } from "@/lib/stock/records/order";
import type { SeenOrder } from "@/lib/stock/views/orders";

/** For a tick without a version. Payment raises that of any order, so shipping will ask. */
const BEFORE_PAYMENT = 1;

export interface Ticks {
  ids: ReadonlySet<string>;
  /** Each as it was when it was ticked. */
  orders: SeenOrder[];
  change: (orders: Pick<Order, "id" | "version">[], ticked: boolean) => void;
  keepOnly: (ids: string[]) => void;
}

/** A tick stays whatever becomes of its order, so that shipping can say why that one was left out. */
export function useTickedOrders(): Ticks {
  const [ticked = [], setTicked] = useKept<string[]>("ticked-orders", "localStorage");
  const [kept, setVersions] = useKept<[id: string, version: number][]>("ticked-versions", "localStorage");
  const [ids, versions] = [new Set(ticked), new Map(kept)];
  const orders = ticked.map((orderId) => ({ orderId, expectedVersion: versions.get(orderId) ?? BEFORE_PAYMENT }));
  return {
    ids,
    orders,
    change(changed, isTicked) {
      const next = new Map(orders.map(({ orderId, expectedVersion }) => [orderId, expectedVersion]));
      for (const { id, version } of changed) {
        if (!isTicked) next.delete(id);
        else if (!next.has(id)) next.set(id, version);
      }
      setVersions([...next]);
      setTicked([...next.keys()]);
    },
    keepOnly: setTicked,
  };
}
