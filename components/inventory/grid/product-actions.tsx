import { Archive, ArchiveRestore, Plus, TextCursorInput } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { MenuItem } from "@/components/ui/menu";
import { AddProductDialog, RenameProductDialog } from "../dialogs";
import { useQuickAction } from "./use-quick-action";

/** A product's menu lines, and the dialog that one of them has opened, which must outlive the menu. */
export function useProductActions(product: { id: string; name: string; archived: boolean }): {
  items: ReactNode;
  dialog: ReactNode;
} {
  const t = useTranslations("inventory.actions");
  const [open, setOpen] = useState<"rename" | "add" | null>(null);
  const { id: productId, name, archived } = product;
  const archive = useQuickAction("archiveProduct", name, { productId });
  const restore = useQuickAction("restoreProduct", name, { productId });
  const Opened = open === "rename" ? RenameProductDialog : AddProductDialog;
  return {
    items: (
      <>
        <MenuItem onSelect={() => setOpen("rename")}>
          <TextCursorInput />
          {t("renameProduct")}
        </MenuItem>
        <MenuItem onSelect={() => setOpen("add")}>
          <Plus />
          {t("addSkus")}
        </MenuItem>
        <MenuItem onSelect={archived ? restore : archive}>
          {archived ? <ArchiveRestore /> : <Archive />}
          {t(archived ? "restoreProduct" : "archiveProduct")}
        </MenuItem>
      </>
    ),
    dialog: open && <Opened product={product} onClose={() => setOpen(null)} />,
  };
}
