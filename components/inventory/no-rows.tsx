import { Boxes, CircleCheck, SearchX, Upload } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useRead } from "@/components/data/use-read";
import { useShop } from "@/components/shell/shop";
import { useHasMatches } from "@/components/sku/use-has-matches";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { GiveBarcodeButton } from "./counting/report-notice";
import type { Listing } from "./use-listing";

/** One word with a digit in it. In a narrower view that may be a code that the view hides, so only digits will do. */
const BARCODE_LIKE = { all: /^(?=.*\d)\S{5,64}$/, narrower: /^\d{8,14}$/ };

export function NoRows({
  listing: { filter, setFilter },
  onGiven,
}: {
  listing: Listing;
  onGiven: (barcode: string) => void;
}): ReactNode {
  const t = useTranslations();
  const shop = useShop();
  const clear = <Button onClick={() => setFilter({ q: "", view: "all" })}>{t("common.clearFilters")}</Button>;
  const isSearch = filter.q.trim() !== "";
  const inAll = useHasMatches("all", isSearch && filter.view !== "all" && filter.q);
  const inArchived = useHasMatches("archived", isSearch && filter.view !== "archived" && filter.q);
  if (isSearch) {
    const elsewhere = inAll ? "all" : inArchived ? "archived" : undefined;
    return (
      <EmptyState
        icon={SearchX}
        title={t("inventory.empty.search", { q: filter.q })}
        description={elsewhere && t("inventory.empty.elsewhere", { view: elsewhere })}
      >
        {elsewhere && (
          <Button variant="primary" onClick={() => setFilter({ view: elsewhere })}>
            {t("inventory.empty.lookIn", { view: t(`inventory.views.${elsewhere}`) })}
          </Button>
        )}
        {clear}
        {!elsewhere && BARCODE_LIKE[filter.view === "all" ? "all" : "narrower"].test(filter.q) && (
          <GiveBarcodeButton barcode={filter.q} onGiven={onGiven} />
        )}
      </EmptyState>
    );
  }
  if (filter.view !== "all") {
    return (
      <EmptyState icon={filter.view === "here" ? Boxes : CircleCheck} title={t(`inventory.empty.${filter.view}`)}>
        {clear}
      </EmptyState>
    );
  }
  const mayAdd = shop.can("staff");
  return (
    <EmptyState icon={Boxes} title={t("inventory.empty.all")} description={mayAdd && t("inventory.empty.help")}>
      {mayAdd && (
        <ButtonLink prefetch={false} href={shop.href("/import")}>
          <Upload />
          {t("inventory.empty.import")}
        </ButtonLink>
      )}
    </EmptyState>
  );
}

/** Above other matches, where the search is an archived SKU's own code or barcode. */
export function ArchivedMatch({ listing: { filter, setFilter } }: { listing: Listing }): ReactNode {
  const t = useTranslations("inventory");
  const body = { codes: [filter.q], scanned: true };
  const { data, outdated } = useRead("inventory-live", body);
  const [sku] = data?.stored?.skus ?? [];
  if (!sku?.archived || outdated) return null;
  return (
    <p className="wrap-anywhere border-b px-4 py-2 text-[13px] text-muted">
      {t("isArchived", { code: sku.code })}{" "}
      <button type="button" className="link" onClick={() => setFilter({ view: "archived" })}>
        {t("empty.lookIn", { view: t("views.archived") })}
      </button>
    </p>
  );
}
