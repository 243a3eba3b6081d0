import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { endSaleAction } from "@/app/shops/[shopId]/sales/actions";
import { useShopAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog, DialogFooter } from "@/components/ui/dialog";
import { RefusalNotice } from "@/components/wording/refusal-notice";

export function EndDialog({ saleId, onClose }: { saleId: string; onClose: () => void }): ReactNode {
  const t = useTranslations("sales.end");
  const end = useShopAction(endSaleAction);

  async function confirm(): Promise<void> {
    if ((await end.run({ saleId })).ok) onClose();
  }

  return (
    <Dialog title={t("title", { id: saleId })} description={t("help")} onClose={onClose}>
      <RefusalNotice refusal={end.refusal} />
      <DialogFooter>
        <Button onClick={onClose}>{t("keep")}</Button>
        <Button variant="danger" busy={end.pending} onClick={confirm}>
          {t("submit")}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
