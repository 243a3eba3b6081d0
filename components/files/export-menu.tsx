import { Download } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { dataUrl } from "@/components/data/urls";
import type { Downloads, QueryOf } from "@/components/data/use-cases";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Menu, MenuLink } from "@/components/ui/menu";
import { FILE_FORMATS } from "@/lib/stock/limits";

interface ExportMenuProps<Name extends keyof Downloads> {
  name: Name;
  params?: QueryOf<Downloads[Name]>;
  label?: string;
  size?: "md" | "sm";
}

export function ExportMenu<Name extends keyof Downloads>({
  name,
  params,
  label,
  size,
}: ExportMenuProps<Name>): ReactNode {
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
        <MenuLink key={format} href={dataUrl(shop.id, name, { ...params, format })} download>
          {t(format)}
        </MenuLink>
      ))}
    </Menu>
  );
}
