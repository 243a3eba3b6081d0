import clsx from "clsx";
import { SlidersHorizontal, X } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { DayInput } from "@/components/activity/day-input";
import type { ReadParams } from "@/components/data/urls";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { SearchInput } from "@/components/ui/search-input";
import { Segmented } from "@/components/ui/segmented";
import { ORDER_SORTS, type OrderList, sortOf } from "@/lib/stock/views/orders";

const TABS = ["all", "open", "held", "paid", "ready", "waiting", "shipped", "cancelled", "expired"] as const;

interface OrdersFiltersProps {
  list: OrderList | undefined;
  filter: Record<string, string | undefined>;
  onChange: (changes: ReadParams) => void;
}

export function OrdersFilters({ filter, list, onChange }: OrdersFiltersProps): ReactNode {
  const t = useTranslations("orders");
  const { counts, productName } = list ?? {};
  // While nothing waits, every paid order is ready.
  const tabs = TABS.filter(
    (tab) => list?.hasWaiting || tab === filter.status || (tab !== "ready" && tab !== "waiting"),
  );
  const countOf: Record<string, number | undefined> = counts ? { ...counts, open: counts.held + counts.paid } : {};
  const isFurtherFiltered = Boolean(filter.channel || filter.from || filter.to || filter.sort);
  const [isUnfolded, setUnfolded] = useState(isFurtherFiltered);
  return (
    <div className="grid grid-cols-1 gap-3 border-b p-3">
      <div
        className={clsx("flex flex-wrap items-center gap-2", tabs.length === TABS.length && "*:[fieldset]:flex-wrap")}
      >
        <SearchInput
          label={t("search")}
          value={filter.q ?? ""}
          onSearch={(q) => onChange({ q })}
          className="w-full sm:w-80"
        />
        <Segmented
          label={t("statusLabel")}
          value={filter.status ?? "all"}
          options={tabs.map((value) => ({ value, label: t(`status.${value}`), count: countOf[value] }))}
          onChange={(status) => onChange({ status: status === "all" ? null : status })}
        />
        {(["sku", "product", "sale"] as const).map((name) => {
          const text =
            filter[name] && t(`only.${name}`, { value: (name === "product" && productName) || filter[name] });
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
        {!isUnfolded && !isFurtherFiltered && (
          <Button variant="ghost" className="ml-auto" onClick={() => setUnfolded(true)}>
            <SlidersHorizontal />
            {t("filter.more", { sort: t(`filter.${sortOf(filter)}`) })}
          </Button>
        )}
      </div>
      {(isUnfolded || isFurtherFiltered) && <FurtherFilters {...{ filter, list, onChange }} />}
    </div>
  );
}

function FurtherFilters({ filter, list, onChange }: OrdersFiltersProps): ReactNode {
  const t = useTranslations("orders");
  const channels = list?.channels ?? [];
  // A link may name a channel that has had no order lately.
  const offered = [...new Set(filter.channel ? [...channels, filter.channel] : channels)];
  return (
    <div className="grid grid-cols-2 gap-3 md:grid-cols-4">
      <Field label={t("filter.from")}>
        <DayInput at={filter.from} edge="start" onPick={(from) => onChange({ from })} />
      </Field>
      <Field label={t("filter.to")}>
        <DayInput at={filter.to} edge="end" onPick={(to) => onChange({ to })} />
      </Field>
      <Field label={t("filter.sort")}>
        <Select value={sortOf(filter)} onChange={(event) => onChange({ sort: event.target.value })}>
          {ORDER_SORTS.map((sort) => (
            <option key={sort} value={sort}>
              {t(`filter.${sort}`)}
            </option>
          ))}
        </Select>
      </Field>
      {offered.length > 0 && (
        <Field label={t("columns.channel")}>
          <Select value={filter.channel ?? ""} onChange={(event) => onChange({ channel: event.target.value })}>
            <option value="">{t("filter.anyChannel")}</option>
            {offered.map((channel) => (
              <option key={channel} value={channel}>
                {channel}
              </option>
            ))}
          </Select>
        </Field>
      )}
    </div>
  );
}
