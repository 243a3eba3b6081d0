import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { useShop } from "@/components/shell/shop";
import { Notice } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import type { OrderStory } from "@/lib/stock/views/orders";
import { useLinesWording } from "./line-list";

/** The changed bundles that can still take their new parts, since none of them has shipped. */
export function renewable({ order, changedBundles }: OrderStory): string[] {
  const begun = new Set(order.lines.flatMap(({ sku, shipped }) => (shipped > 0 ? sku : [])));
  return changedBundles.flatMap(({ sku }) => (begun.has(sku) ? [] : sku));
}

/** Says which of an order's bundles have other parts by now, and offers it those. */
export function NewParts({ story }: { story: OrderStory }): ReactNode {
  const t = useTranslations("orders.newParts");
  const shop = useShop();
  const toast = useToast();
  const wordLines = useLinesWording();
  const { order, changedBundles } = story;
  const amend = useShopAction("amendOrder", { about: JSON.stringify([order.id, changedBundles]) });
  const newParts = renewable(story);
  const isStale = amend.refusal?.code === "stale_order";
  if (changedBundles.length === 0) return null;
  return (
    <Notice tone={newParts.length > 0 ? "warn" : "info"}>
      <div className="grid gap-2">
        {changedBundles.map(({ sku, before, after }) => (
          <div key={sku}>
            <p className="font-medium">{t("title", { sku })}</p>
            <p>{t("before", { parts: wordLines(before) })}</p>
            <p>{t("after", { sku, parts: wordLines(after) })}</p>
            {!newParts.includes(sku) && <p>{t("shipped")}</p>}
          </div>
        ))}
        {newParts.length > 0 && shop.can("staff") && (
          <>
            <p>{t("help", { status: order.status })}</p>
            {isStale && <p className="font-medium">{t("stale")}</p>}
            <div className="text-ink">
              <WriteForm
                action={amend}
                input={() => ({
                  orderId: order.id,
                  amendment: { id: newId(), newParts, expectedVersion: order.version },
                })}
                onDone={() => toast(t("done"))}
                explained={isStale}
                submitLabel={t("submit")}
                variant="secondary"
              />
            </div>
          </>
        )}
      </div>
    </Notice>
  );
}
