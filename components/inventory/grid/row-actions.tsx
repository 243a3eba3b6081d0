import { Archive, ArchiveRestore, Ellipsis, Tag } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { FlashSaleButton } from "@/components/flash-sale/flash-sale-button";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem, MenuLink, MenuSeparator } from "@/components/ui/menu";
import type { InventorySku, PlacedStock } from "@/lib/stock/views/inventory";
import { useSkuEdits } from "../sku-edits";
import { StockTaskItems } from "../stock-tasks";
import { useProductActions } from "./product-actions";
import { useQuickAction } from "./use-quick-action";

interface RowActionsProps {
  sku: InventorySku;
  stock: PlacedStock;
  /** The location in view. */
  location: string | undefined;
  /** Whether this row stands for its product too. */
  withProduct: boolean;
  productArchived: boolean;
  shopThreshold: number;
}

/** The end of a SKU's row, for staff and owners. */
export function RowActions({
  sku,
  stock,
  location,
  withProduct,
  productArchived,
  shopThreshold,
}: RowActionsProps): ReactNode {
  const t = useTranslations("inventory.actions");
  const edits = useSkuEdits(sku, shopThreshold);
  const shop = useShop();
  const { code } = sku;
  const archive = useQuickAction("archiveSku", code, { code });
  const restore = useQuickAction("restoreSku", code, { code });
  const product = useProductActions({ id: sku.productId, name: sku.productName, archived: productArchived });
  const trigger = (
    <Button variant="ghost" size="icon" aria-label={t("menu", { name: code })}>
      <Ellipsis />
    </Button>
  );
  return (
    <div className="flex items-center justify-end max-sm:*:w-6">
      {!sku.archived && !sku.bundle && <FlashSaleButton sku={code} />}
      <Menu trigger={trigger}>
        {edits.items}
        <StockTaskItems sku={sku} stock={stock} location={location} />
        <MenuLink href={shop.href("/labels", { code })}>
          <Tag />
          {t("labels")}
        </MenuLink>
        <MenuItem onSelect={sku.archived ? restore : archive}>
          {sku.archived ? <ArchiveRestore /> : <Archive />}
          {t(sku.archived ? "restoreSku" : "archiveSku")}
        </MenuItem>
        {withProduct && <MenuSeparator />}
        {withProduct && product.items}
      </Menu>
      {edits.dialog}
      {product.dialog}
    </div>
  );
}
