"use client";

import { Ellipsis, Pencil } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { ShopLink } from "@/components/shell/links";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import type { ListedSupplier } from "@/lib/stock/views/reorder";
import { LeadTimeDialog } from "./lead-time-dialog";
import { DeleteDialog, FormerNamesDialog, MergeDialog, RenameDialog } from "./supplier-dialogs";

const DIALOGS = {
  leadTime: LeadTimeDialog,
  rename: RenameDialog,
  merge: MergeDialog,
  formerNames: FormerNamesDialog,
  delete: DeleteDialog,
};

export function SuppliersScreen(): ReactNode {
  const t = useTranslations("reorder");
  const root = useTranslations();
  const shop = useShop();
  const read = useRead("suppliers");
  const [opened, setOpened] = useState<{ dialog: keyof typeof DIALOGS; supplier: ListedSupplier }>();
  const Opened = opened && DIALOGS[opened.dialog];
  return (
    <>
      <PageHeader
        title={t("suppliers.title")}
        description={t("suppliers.description")}
        back={{ href: shop.href("/reorder"), label: t("title") }}
      />
      <Card className="max-w-2xl">
        <Loaded read={read}>
          {({ suppliers }) =>
            suppliers.length === 0 ? (
              <EmptyState title={t("suppliers.none")} description={t("noSupplierHelp")} />
            ) : (
              <Table label={t("suppliers.title")}>
                <thead>
                  <tr>
                    <Th>{root("deliveries.supplier")}</Th>
                    <Th numeric>{t("suppliers.leadTime")}</Th>
                    {shop.can("staff") && (
                      <Th className="w-0">
                        <span className="sr-only">{t("suppliers.actions")}</span>
                      </Th>
                    )}
                  </tr>
                </thead>
                <tbody>
                  {suppliers.map((supplier) => (
                    <Tr key={supplier.name}>
                      <Td className="wrap-anywhere">
                        <ShopLink path="/reorder" params={{ supplier: supplier.name }}>
                          {supplier.name}
                        </ShopLink>
                        {supplier.formerNames.length > 0 && (
                          <p className="text-muted text-xs">
                            {t("suppliers.formerly", { names: supplier.formerNames.join(root("refusals.comma")) })}
                          </p>
                        )}
                      </Td>
                      <Td numeric>
                        {supplier.leadTimeDays ?? <span className="text-muted">{t("suppliers.notSet")}</span>}
                        {shop.can("staff") && (
                          <Button
                            variant="ghost"
                            size="icon"
                            className="-mr-2 ml-2 align-middle"
                            aria-label={t("suppliers.edit", { name: supplier.name })}
                            onClick={() => setOpened({ dialog: "leadTime", supplier })}
                          >
                            <Pencil />
                          </Button>
                        )}
                      </Td>
                      {shop.can("staff") && (
                        <Td className="pr-2! pl-0!">
                          <Menu
                            trigger={
                              <Button
                                variant="ghost"
                                size="icon"
                                className="align-middle"
                                aria-label={t("suppliers.actionsOf", { name: supplier.name })}
                              >
                                <Ellipsis />
                              </Button>
                            }
                          >
                            {(["rename", "merge", "formerNames"] as const).map(
                              (dialog) =>
                                ({
                                  rename: true,
                                  merge: suppliers.length > 1,
                                  formerNames: supplier.formerNames.length > 0,
                                })[dialog] && (
                                  <MenuItem key={dialog} onSelect={() => setOpened({ dialog, supplier })}>
                                    {t(`suppliers.${dialog}.open`)}
                                  </MenuItem>
                                ),
                            )}
                            <MenuSeparator />
                            <MenuItem danger onSelect={() => setOpened({ dialog: "delete", supplier })}>
                              {t("suppliers.delete.open")}
                            </MenuItem>
                          </Menu>
                        </Td>
                      )}
                    </Tr>
                  ))}
                </tbody>
              </Table>
            )
          }
        </Loaded>
      </Card>
      {Opened && (
        <Opened supplier={opened.supplier} all={read.data?.suppliers ?? []} onClose={() => setOpened(undefined)} />
      )}
    </>
  );
}
