import { Download } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { type ReadParams, readUrl } from "@/components/data/urls";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Menu, MenuLink } from "@/components/ui/menu";
import { FILE_FORMATS } from "@/lib/stock/limits";

interface ExportMenuProps {
  /** The data route that makes the file, and the filter to give it. */
  name: "stock-export" | "ledger-export" | "orders-export" | "refused-rows" | "delivery-export" | "value-export";
  params?: ReadParams;
  label?: string;
  size?: "md" | "sm";
}

export function ExportMenu({ name, params, label, size }: ExportMenuProps): ReactNode {
  const t = useTranslations("files.export");
  const shop = useShop();
  const trigger = (
    <Button size={size}>
      <Download />
      {label ?? t("label")}
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {FILE_FORMATS.map((format) => (
        <MenuLink key={format} href={readUrl(shop.id, name, { ...params, format })} download>
          {t(format)}
        </MenuLink>
      ))}
    </Menu>
  );
}
