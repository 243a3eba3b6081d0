import type { ComponentType, ReactNode } from "react";
import { useShop } from "@/components/shell/shop";
import { lazyPart } from "@/components/ui/lazy-part";
import { MAIN } from "@/lib/stock/location";
import { DETAILS, type DetailName } from "./details";
import type { CellProps } from "./stock-cells";

const DetailInput = lazyPart(async () => (await import("./detail-input")).DetailInput);

export function detailCell(name: DetailName): ComponentType<CellProps> {
  return function DetailCell({ line: { sku }, at, open }): ReactNode {
    const mayEdit = useShop().can("staff");
    // A bin belongs to a location, and is edited in the row that counts there.
    if (name === "bin" && !at) return !open && sku.bins.map(([, bin]) => bin).join(", ");
    const location = name === "bin" && at ? at.id : MAIN;
    const text = DETAILS[name].show(sku, location);
    return mayEdit ? (
      <DetailInput key={location} {...{ name, sku, location }}>
        {text}
      </DetailInput>
    ) : (
      text
    );
  };
}
