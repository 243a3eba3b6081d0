// Most visits open none of these, so the page does not wait for them.
import { lazyDialog } from "@/components/ui/lazy-dialog";

export const AddProductDialog = lazyDialog(async () => (await import("./add-product-dialog")).AddProductDialog);
export const EditSkuDialog = lazyDialog(async () => (await import("./edit-dialogs")).EditSkuDialog);
export const RenameProductDialog = lazyDialog(async () => (await import("./edit-dialogs")).RenameProductDialog);
export const LowStockDefaultDialog = lazyDialog(async () => (await import("./edit-dialogs")).LowStockDefaultDialog);
