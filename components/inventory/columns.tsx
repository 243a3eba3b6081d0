// The columns between a SKU's name and its menu. A new one needs an entry here and a name in `inventory.columns`.
import { useFormatter } from "next-intl";
import type { ComponentProps, ComponentType, ReactNode } from "react";
import type { Td } from "@/components/ui/table";
import type { ProductTotals, SortColumn } from "@/lib/stock/views/inventory";
import { PendingLink } from "./pending-link";
import { ActualCell, AvailableCell, type CellProps, PendingCell } from "./stock-cells";
import { AgreementCell, StoreHeading, StoreNumbers } from "./store-cells";

export interface Column {
  id: "actual" | "pending" | "available" | "redis" | "mysql" | "agreement";
  /** In place of its name. */
  heading?: ReactNode;
  sort?: SortColumn;
  /** Cannot be hidden. */
  fixed?: boolean;
  /** A phone has no room for it. */
  wideOnly?: boolean;
  /** Classes for its heading. */
  width?: string;
  td: ComponentProps<typeof Td> & { [data: `data-${string}`]: string };
  Cell: ComponentType<CellProps>;
  /** What a product's row shows. */
  Total?: ComponentType<ProductTotals>;
}

export const WIDE_ONLY = "max-md:hidden";
const QUIET = "text-[13px] text-muted";

export const COLUMNS: Column[] = [
  {
    id: "actual",
    sort: "actual",
    fixed: true,
    width: "sm:w-40",
    td: { numeric: true },
    Cell: ActualCell,
    Total: ({ actual }) => <Units units={actual} />,
  },
  {
    id: "pending",
    sort: "pending",
    td: { numeric: true, "data-number": "pending" },
    Cell: PendingCell,
    Total: ({ id, actual, available }) => <PendingLink units={actual - available} of={{ product: id }} />,
  },
  {
    id: "available",
    sort: "available",
    width: "sm:w-26",
    td: { numeric: true, "data-number": "available", className: "font-semibold" },
    Cell: AvailableCell,
    Total: ({ available }) => <Units units={available} />,
  },
  {
    id: "redis",
    heading: <StoreHeading store="redis" />,
    wideOnly: true,
    width: "md:w-24",
    td: { numeric: true, "data-store": "redis", className: QUIET },
    Cell: ({ line }) => <StoreNumbers stock={line.redis} />,
  },
  {
    id: "mysql",
    heading: <StoreHeading store="mysql" />,
    wideOnly: true,
    width: "md:w-24",
    td: { numeric: true, "data-store": "mysql", className: QUIET },
    Cell: ({ line }) => <StoreNumbers stock={line.mysqlAnswers ? line.sku.mysql : null} />,
  },
  { id: "agreement", wideOnly: true, width: "md:w-24", td: { className: QUIET }, Cell: AgreementCell },
];

function Units({ units }: { units: number }): ReactNode {
  return useFormatter().number(units);
}
