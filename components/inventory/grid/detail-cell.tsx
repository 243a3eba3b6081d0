import type { ComponentType, ReactNode } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { useShop } from "@/components/shell/shop";
import { lazyPart } from "@/components/ui/lazy-part";
import { Unbroken } from "@/components/ui/unbroken";
import { MAIN } from "@/lib/stock/records/location";
import { DETAILS, type DetailName } from "./details";
import type { CellProps } from "./stock-cells";

const DetailInput = lazyPart(async () => (await import("./detail-input")).DetailInput);

export function detailCell(name: DetailName): ComponentType<CellProps> {
  return function DetailCell({ line: { sku }, at, open }): ReactNode {
    const mayEdit = useShop().can("staff");
    // A bin belongs to a location, and is edited in the row that counts there.
    if (name === "bin" && !at) return !open && <AllBins bins={new Map(sku.bins)} />;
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

function AllBins({ bins }: { bins: Map<string, string> }): ReactNode {
  const parts = useLocations().all.flatMap(({ id }) => bins.get(id) ?? []);
  return (
    <span className="text-muted text-xs">
      <Unbroken parts={parts} separator="," />
    </span>
  );
}
