import { CalendarClock, FolderInput, Gift, PackageOpen, Pencil, TextCursorInput } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { MenuItem } from "@/components/ui/menu";
import type { InventorySku } from "@/lib/stock/views/inventory";
import {
  ChangeCodeDialog,
  ChangeProductDialog,
  EditSkuDialog,
  PartsDialog,
  PreorderDialog,
  StopBundleDialog,
} from "./dialogs";

const EDITS = [
  { name: "editSku", Icon: Pencil, Dialog: EditSkuDialog },
  { name: "changeCode", Icon: TextCursorInput, Dialog: ChangeCodeDialog },
  { name: "changeProduct", Icon: FolderInput, Dialog: ChangeProductDialog },
] as const;
const SELLING = {
  makeBundle: { name: "makeBundle", Icon: Gift, Dialog: PartsDialog },
  editParts: { name: "editParts", Icon: Gift, Dialog: PartsDialog },
  stopBundle: { name: "stopBundle", Icon: PackageOpen, Dialog: StopBundleDialog },
  takePreorders: { name: "takePreorders", Icon: CalendarClock, Dialog: PreorderDialog },
  editPreorders: { name: "editPreorders", Icon: CalendarClock, Dialog: PreorderDialog },
} as const;
type Edit = (typeof EDITS)[number] | (typeof SELLING)[keyof typeof SELLING];

function editsOf({ archived, bundle, mysql }: InventorySku): readonly Edit[] {
  if (archived) return EDITS;
  if (bundle) return [...EDITS, SELLING.editParts, SELLING.stopBundle];
  return [...EDITS, SELLING.makeBundle, mysql.preorder ? SELLING.editPreorders : SELLING.takePreorders];
}

/** The items of a SKU's menu that edit it. Their dialog goes outside the menu, which it outlasts. */
export function useSkuEdits(sku: InventorySku, shopThreshold: number): { items: ReactNode; dialog: ReactNode } {
  const t = useTranslations("inventory.actions");
  const [open, setOpen] = useState<Edit>();
  return {
    items: editsOf(sku).map((edit) => (
      <MenuItem key={edit.name} onSelect={() => setOpen(edit)}>
        <edit.Icon />
        {t(edit.name)}
      </MenuItem>
    )),
    dialog: open && <open.Dialog sku={sku} shopThreshold={shopThreshold} onClose={() => setOpen(undefined)} />,
  };
}
