import { X } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { ReadParams } from "@/components/data/urls";
import { Button } from "@/components/ui/button";
import { SearchInput } from "@/components/ui/search-input";
import { Segmented } from "@/components/ui/segmented";
import { ORDER_STATUSES } from "@/lib/stock/order";
import type { OrderList } from "@/lib/stock/views/orders";

const TABS = ["all", "open", ...ORDER_STATUSES] as const;

interface OrdersFiltersProps {
  filter: Record<string, string | undefined>;
  counts: OrderList["counts"];
  onChange: (changes: ReadParams) => void;
}

export function OrdersFilters({ filter, counts, onChange }: OrdersFiltersProps): ReactNode {
  const t = useTranslations("orders");
  const countOf: Record<string, number> = counts ? { ...counts, open: counts.held + counts.paid } : {};
  return (
    <div className="flex flex-wrap items-center gap-2 border-b p-3">
      <SearchInput
        label={t("search")}
        value={filter.q ?? ""}
        onSearch={(q) => onChange({ q })}
        className="w-full sm:w-72"
      />
      <Segmented
        label={t("statusLabel")}
        value={filter.status ?? "all"}
        options={TABS.map((value) => ({ value, label: t(`status.${value}`), count: countOf[value] }))}
        onChange={(status) => onChange({ status: status === "all" ? null : status })}
      />
      {(["sku", "product", "sale"] as const).map((name) => {
        const text = filter[name] && t(`only.${name}`, { value: filter[name] });
        return (
          text && (
            <Button
              key={name}
              className="max-w-full"
              aria-label={t("removeFilter", { filter: text })}
              onClick={() => onChange({ [name]: null })}
            >
              <span className="truncate">{text}</span>
              <X />
            </Button>
          )
        );
      })}
    </div>
  );
}
