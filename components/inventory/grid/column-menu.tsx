import { Columns3 } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useMemo, useState } from "react";
import { rememberChoice } from "@/components/shell/cookies";
import { Button } from "@/components/ui/button";
import { Menu, MenuToggle } from "@/components/ui/menu";
import { HIDDEN_COLUMNS_COOKIE, type InventoryTotals } from "@/lib/stock/views/inventory";
import { COLUMNS, type Column, WIDE_ONLY } from "./columns";

export interface ColumnChoice {
  shown: Column[];
  offered: Column[];
  toggle: (id: Column["id"]) => void;
}

/** Only the seller's own choices are remembered, `id` to hide and `with_id` to show, so that a new column shows. */
export function useColumnChoice(cookie: string, totals: InventoryTotals | undefined): ColumnChoice {
  const [choices, setChoices] = useState(() => cookie.match(/\w+/g) ?? ([] as string[]));
  const isShown = ({ id, fixed, optional }: Column): boolean =>
    fixed ||
    choices.includes(`with_${id}`) ||
    (!choices.includes(id) && (!optional || Boolean(totals && optional(totals))));
  const ids = COLUMNS.filter(isShown)
    .map(({ id }) => id)
    .join();
  return {
    shown: useMemo(() => COLUMNS.filter(({ id }) => ids.split(",").includes(id)), [ids]),
    offered: COLUMNS.filter(
      (column) => !column.fixed && (!column.ofSuppliers || totals?.hasSuppliers || isShown(column)),
    ),
    toggle(id) {
      const others = choices.filter((choice) => choice !== id && choice !== `with_${id}`);
      const next = [...others, ids.split(",").includes(id) ? id : `with_${id}`];
      setChoices(next);
      rememberChoice(HIDDEN_COLUMNS_COOKIE, next.join("."));
    },
  };
}

export function ColumnMenu({ shown, offered, toggle }: ColumnChoice): ReactNode {
  const t = useTranslations("inventory");
  const trigger = (
    <Button variant="ghost" size="sm" className={WIDE_ONLY}>
      <Columns3 />
      {t("chooseColumns")}
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {offered.map((column) => (
        <MenuToggle key={column.id} checked={shown.includes(column)} onCheckedChange={() => toggle(column.id)}>
          {t(`columns.${column.id}`)}
        </MenuToggle>
      ))}
    </Menu>
  );
}
