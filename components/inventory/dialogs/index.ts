// Most visits open none of these, so the page does not wait for them.
import { lazyDialog } from "@/components/ui/lazy-dialog";

export const AddProductDialog = lazyDialog(async () => (await import("./add-product-dialog")).AddProductDialog);
export const EditSkuDialog = lazyDialog(async () => (await import("./edit-dialogs")).EditSkuDialog);
export const ChangeCodeDialog = lazyDialog(async () => (await import("./edit-dialogs")).ChangeCodeDialog);
export const ChangeProductDialog = lazyDialog(
  async () => (await import("./change-product-dialog")).ChangeProductDialog,
);
export const PartsDialog = lazyDialog(async () => (await import("./bundle-dialogs")).PartsDialog);
export const StopBundleDialog = lazyDialog(async () => (await import("./bundle-dialogs")).StopBundleDialog);
export const PreorderDialog = lazyDialog(async () => (await import("./preorder-dialog")).PreorderDialog);
export const RenameProductDialog = lazyDialog(async () => (await import("./edit-dialogs")).RenameProductDialog);
export const LowStockDefaultDialog = lazyDialog(async () => (await import("./edit-dialogs")).LowStockDefaultDialog);
export const MoveDialog = lazyDialog(async () => (await import("../../locations/move-dialog")).MoveDialog);
export const UnitsDialog = lazyDialog(async () => (await import("../../locations/units-dialog")).UnitsDialog);
export const CameraDialog = lazyDialog(async () => (await import("./camera-dialog")).CameraDialog);
export const GiveBarcodeDialog = lazyDialog(
  async () => (await import("../../scan/give-barcode-dialog")).GiveBarcodeDialog,
);
