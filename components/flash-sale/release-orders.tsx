import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShopAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { useToast } from "@/components/ui/toast";
import { RefusalNotice } from "@/components/wording/refusal-notice";

export function ReleaseOrders({ sku, orders }: { sku: string; orders: number }): ReactNode {
  const t = useTranslations("flashSale");
  const toast = useToast();
  const release = useShopAction("releaseSimulatedOrders");

  async function releaseAll(): Promise<void> {
    const result = await release.run({ sku });
    if (result.ok) toast(t("released", { orders: result.released }));
  }

  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2 rounded-lg bg-sunken px-3 py-2.5">
        <p>{t("stillOpen", { orders })}</p>
        <Button busy={release.pending} onClick={releaseAll}>
          {t("release")}
        </Button>
      </div>
      <RefusalNotice refusal={release.refusal} />
    </>
  );
}
