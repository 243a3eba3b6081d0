import clsx from "clsx";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { Badge } from "@/components/ui/badge";
import { Td, Tr } from "@/components/ui/table";
import { type Column, WIDE_ONLY } from "./columns";
import type { Shelf } from "./shelves";
import type { CellProps } from "./stock-cells";

interface LocationRowProps extends Omit<CellProps, "location"> {
  at: Shelf;
  columns: Column[];
  nested: boolean;
}

/** One location of a SKU that has been opened. */
export function LocationRow({ columns, nested, ...cell }: LocationRowProps): ReactNode {
  const t = useTranslations();
  const { nameOf } = useLocations();
  const { line, at, concernId, setOpen } = cell;
  const bin = new Map(line.sku.bins).get(at.id);
  return (
    <Tr
      data-location={at.id}
      className={clsx("border-line/50", concernId && "bg-bad-soft/40")}
      // A row that shows only for its draft must not go from under the cursor.
      onFocus={() => setOpen(line.sku.key, true)}
    >
      <Td>
        <div
          className={clsx("wrap-anywhere flex flex-wrap items-center gap-x-2 pl-3 text-[13px]", nested && "sm:pl-7")}
        >
          {nameOf(at.id)}
          {!at.sells && <Badge>{t("stock.unsellable")}</Badge>}
          {bin && <span className="text-muted text-xs md:hidden">{t("inventory.inBin", { bin })}</span>}
        </div>
      </Td>
      {columns.map(({ id, td, local, wideOnly, Cell }) => (
        <Td key={id} numeric={td.numeric} className={clsx(td.className, wideOnly && WIDE_ONLY)}>
          {local && <Cell location={at.id} {...cell} />}
        </Td>
      ))}
      <Td />
    </Tr>
  );
}
