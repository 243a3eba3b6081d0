import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useRead } from "@/components/data/use-read";
import { fromLocalInput } from "@/components/ui/local-time";
import { Notice } from "@/components/ui/notice";
import { firstOf } from "@/components/wording/first-of";
import { MAX_BLOCKED_NAMED } from "@/lib/stock/views/sale-stock";
import type { Terms } from "./terms-fields";

const MAX_HELD_NAMED = 3;

interface BlockedBundlesProps {
  terms: Terms;
  exclusive: boolean;
  saleId?: string;
}

/** The bundles that this sale would stop, and those of its own that another sale stops. */
export function BlockedBundles({ terms: { rows, start }, exclusive, saleId }: BlockedBundlesProps): ReactNode {
  const t = useTranslations("sales");
  const query = { codes: rows.map(({ code }) => code), startsAt: fromLocalInput(start), saleId };
  const { data } = useRead("blocked-bundles", query, { enabled: rows.length > 0, fleeting: true });
  if (!data || rows.length === 0) return null;
  const { outside, held } = data;
  const bundles = firstOf(outside, MAX_BLOCKED_NAMED).join(t("comma"));
  return (
    <>
      {exclusive && outside.length > 0 && (
        <Notice tone="warn">{t("stopsBundles", { bundles, count: outside.length })}</Notice>
      )}
      {held.length > 0 && (
        <Notice tone="warn">
          {held.slice(0, MAX_HELD_NAMED).map((each) => (
            <p key={each.bundle}>{t("partHeld", { ...each })}</p>
          ))}
          {held.length > MAX_HELD_NAMED && <p>{t("moreHeld", { count: held.length - MAX_HELD_NAMED })}</p>}
        </Notice>
      )}
    </>
  );
}
