// The columns between a SKU's name and its menu. A new one needs an entry here and a name in `inventory.columns`.
import { useFormatter } from "next-intl";
import type { ComponentProps, ComponentType, ReactNode } from "react";
import type { Td } from "@/components/ui/table";
import type { InventoryTotals, ProductTotals, SortColumn } from "@/lib/stock/views/inventory";
import { CountedCell, CountedHeading } from "./counted-cell";
import { detailCell } from "./detail-cell";
import { type DetailName, NUMERIC_DETAILS } from "./details";
import { PendingLink } from "./pending-link";
import { ActualCell, AvailableCell, type CellProps, IncomingCell, PendingCell } from "./stock-cells";
import { AgreementCell, StoreHeading, StoreNumbers } from "./store-cells";

export interface Column {
  id: "actual" | "pending" | "available" | "incoming" | "counted" | DetailName | "redis" | "mysql" | "agreement";
  /** In place of its name. */
  heading?: (location: string | undefined) => ReactNode;
  sort?: SortColumn;
  /** Cannot be hidden. */
  fixed?: boolean;
  /** Hidden until the seller chooses it or, by this test, the shop uses it. */
  optional?: (totals: InventoryTotals) => boolean;
  /** Only a shop with suppliers can choose it. */
  ofSuppliers?: boolean;
  /** A location's row has it too. */
  local?: boolean;
  /** It is of units on a shelf, and so empty for a bundle. */
  ofUnits?: boolean;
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

function detail(id: DetailName, width: string, optional: Column["optional"] = () => false): Column {
  const td = { numeric: NUMERIC_DETAILS.includes(id) };
  const ofUnits = id !== "barcodes" && id !== "threshold";
  return { id, optional, ofUnits, local: id === "bin", wideOnly: true, width, td, Cell: detailCell(id) };
}

export const COLUMNS: Column[] = [
  detail("bin", "md:w-26 md:min-w-26", ({ hasBins }) => hasBins),
  {
    id: "actual",
    sort: "actual",
    ofUnits: true,
    fixed: true,
    local: true,
    width: "sm:w-40",
    td: { numeric: true },
    Cell: ActualCell,
    Total: ({ units }) => <Units units={units} />,
  },
  {
    id: "pending",
    sort: "pending",
    ofUnits: true,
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
    id: "incoming",
    ofUnits: true,
    optional: ({ incoming }) => incoming > 0,
    wideOnly: true,
    td: { numeric: true, "data-number": "incoming" },
    Cell: IncomingCell,
  },
  {
    id: "counted",
    ofUnits: true,
    heading: (location) => <CountedHeading location={location} />,
    optional: () => false,
    local: true,
    wideOnly: true,
    width: "md:min-w-28",
    td: { className: QUIET },
    Cell: CountedCell,
  },
  detail("barcodes", "md:min-w-40"),
  detail("threshold", "md:min-w-20"),
  detail("supplier", "md:min-w-36"),
  { ...detail("supplierCode", "md:min-w-32"), ofSuppliers: true },
  { ...detail("packSize", "md:min-w-20"), ofSuppliers: true },
  detail("cost", "md:min-w-24"),
  {
    id: "redis",
    ofUnits: true,
    heading: () => <StoreHeading store="redis" />,
    wideOnly: true,
    width: "md:w-24",
    td: { numeric: true, "data-store": "redis", className: QUIET },
    Cell: ({ line }) => <StoreNumbers stock={line.redis} />,
  },
  {
    id: "mysql",
    ofUnits: true,
    heading: () => <StoreHeading store="mysql" />,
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
