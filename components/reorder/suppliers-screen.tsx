"use client";

import { Pencil } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { ShopLink } from "@/components/shell/links";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import type { Supplier } from "@/lib/stock/views/reorder";
import { LeadTimeDialog } from "./lead-time-dialog";

export function SuppliersScreen(): ReactNode {
  const t = useTranslations("reorder");
  const root = useTranslations();
  const shop = useShop();
  const read = useRead("suppliers");
  const [edited, setEdited] = useState<Supplier>();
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
                  </tr>
                </thead>
                <tbody>
                  {suppliers.map((supplier) => (
                    <Tr key={supplier.name}>
                      <Td>
                        <ShopLink path="/reorder" params={{ supplier: supplier.name }}>
                          {supplier.name}
                        </ShopLink>
                      </Td>
                      <Td numeric>
                        {supplier.leadTimeDays ?? <span className="text-muted">{t("suppliers.notSet")}</span>}
                        {shop.can("staff") && (
                          <Button
                            variant="ghost"
                            size="icon"
                            className="-mr-2 ml-2 align-middle"
                            aria-label={t("suppliers.edit", { name: supplier.name })}
                            onClick={() => setEdited(supplier)}
                          >
                            <Pencil />
                          </Button>
                        )}
                      </Td>
                    </Tr>
                  ))}
                </tbody>
              </Table>
            )
          }
        </Loaded>
      </Card>
      {edited && <LeadTimeDialog supplier={edited} onClose={() => setEdited(undefined)} />}
    </>
  );
}
