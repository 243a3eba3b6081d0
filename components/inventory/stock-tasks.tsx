import { ArrowRightLeft, PackageCheck, PackageMinus, PackageX } from "lucide-react";
import { useTranslations } from "next-intl";
import { createContext, type ReactNode, use, useState } from "react";
import { useKept } from "@/components/data/use-kept";
import type { UnitsTask } from "@/components/locations/units-dialog";
import { useLocations } from "@/components/locations/use-locations";
import { MenuItem } from "@/components/ui/menu";
import { unitsAt } from "@/lib/stock/records/location";
import type { InventorySku, PlacedStock } from "@/lib/stock/views/inventory";
import { MoveDialog, UnitsDialog } from "./dialogs";

/** `location` is where the units are taken from, if they can be. Without `units`, the seller chooses SKUs to move. */
export interface StockTask {
  location?: string;
  units?: UnitsTask;
}

const ICONS = { move: ArrowRightLeft, setAside: PackageMinus, putBack: PackageCheck, writeOff: PackageX };

export const StartStockTask = createContext<(task: StockTask) => void>(() => {});

/** Keeps the dialog outside the row that opened it, since a move can take that row off the list. */
export function StockTaskHost({ children }: { children: ReactNode }): ReactNode {
  const [task, setTask] = useState<StockTask>();
  // A move of many SKUs takes a while, so it is open again after a reload.
  const [moving, setMoving] = useKept<StockTask>("moving");
  // The same function each time, or every row would be drawn again.
  const [start] = useState(() => (started: StockTask) => (started.units ? setTask : setMoving)(started));
  return (
    <StartStockTask value={start}>
      {children}
      {task?.units && <UnitsDialog {...task.units} location={task.location} onClose={() => setTask(undefined)} />}
      {moving && <MoveDialog location={moving.location} onClose={() => setMoving(undefined)} />}
    </StartStockTask>
  );
}

/** A menu's lines for what can be done with this SKU's units. */
export function StockTaskItems({
  sku,
  stock,
  location,
}: {
  sku: InventorySku;
  stock: PlacedStock;
  location?: string;
}): ReactNode {
  const t = useTranslations("moves");
  const start = use(StartStockTask);
  const { all, several } = useLocations();
  const hasAside = all.some(({ id, sells }) => !sells && unitsAt(stock, id) > 0);
  const hasAny = hasAside || stock.actual > 0;
  const offered = { move: several && hasAny, setAside: stock.actual > 0, putBack: hasAside, writeOff: hasAny };
  return (Object.keys(ICONS) as (keyof typeof ICONS)[]).map((does) => {
    const Icon = ICONS[does];
    return (
      offered[does] &&
      !sku.archived && (
        <MenuItem key={does} onSelect={() => start({ location, units: { does, sku, stock } })}>
          <Icon />
          {t(`${does}.title`)}
        </MenuItem>
      )
    );
  });
}
