import { FolderInput, Pencil, TextCursorInput } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { MenuItem } from "@/components/ui/menu";
import type { InventorySku } from "@/lib/stock/views/inventory";
import { ChangeCodeDialog, ChangeProductDialog, EditSkuDialog } from "./dialogs";

const EDITS = [
  { name: "editSku", Icon: Pencil, Dialog: EditSkuDialog },
  { name: "changeCode", Icon: TextCursorInput, Dialog: ChangeCodeDialog },
  { name: "changeProduct", Icon: FolderInput, Dialog: ChangeProductDialog },
] as const;

/** The items of a SKU's menu that edit it. Their dialog goes outside the menu, which it outlasts. */
export function useSkuEdits(sku: InventorySku, shopThreshold: number): { items: ReactNode; dialog: ReactNode } {
  const t = useTranslations("inventory.actions");
  const [open, setOpen] = useState<(typeof EDITS)[number]>();
  return {
    items: EDITS.map((edit) => (
      <MenuItem key={edit.name} onSelect={() => setOpen(edit)}>
        <edit.Icon />
        {t(edit.name)}
      </MenuItem>
    )),
    dialog: open && <open.Dialog sku={sku} shopThreshold={shopThreshold} onClose={() => setOpen(undefined)} />,
  };
}
