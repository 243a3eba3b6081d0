import { Columns3 } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useMemo, useState } from "react";
import { rememberChoice } from "@/components/shell/cookies";
import { Button } from "@/components/ui/button";
import { Menu, MenuToggle } from "@/components/ui/menu";
import { HIDDEN_COLUMNS_COOKIE } from "@/lib/stock/views/inventory";
import { COLUMNS, type Column, WIDE_ONLY } from "./columns";

export interface ColumnChoice {
  shown: Column[];
  toggle: (id: Column["id"]) => void;
}

/** The hidden ones are remembered, so that a column which is added later shows. */
export function useColumnChoice(cookie: string): ColumnChoice {
  const [hidden, setHidden] = useState(() => cookie.match(/\w+/g) ?? ([] as string[]));
  return {
    shown: useMemo(() => COLUMNS.filter(({ id, fixed }) => fixed || !hidden.includes(id)), [hidden]),
    toggle(id) {
      const next = hidden.includes(id) ? hidden.filter((other) => other !== id) : [...hidden, id];
      setHidden(next);
      rememberChoice(HIDDEN_COLUMNS_COOKIE, next.join("."));
    },
  };
}

export function ColumnMenu({ shown, toggle }: ColumnChoice): ReactNode {
  const t = useTranslations("inventory");
  const trigger = (
    <Button variant="ghost" size="sm" className={WIDE_ONLY}>
      <Columns3 />
      {t("chooseColumns")}
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {COLUMNS.filter(({ fixed }) => !fixed).map((column) => (
        <MenuToggle key={column.id} checked={shown.includes(column)} onCheckedChange={() => toggle(column.id)}>
          {t(`columns.${column.id}`)}
        </MenuToggle>
      ))}
    </Menu>
  );
}
