import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { revokeKeyAction } from "@/app/shops/[shopId]/settings/keys/actions";
import { useShopAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog, DialogFooter } from "@/components/ui/dialog";
import { useToast } from "@/components/ui/toast";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import type { KeySummary } from "@/lib/stock/api-key";

export function RevokeDialog({ apiKey, onClose }: { apiKey: KeySummary; onClose: () => void }): ReactNode {
  const t = useTranslations();
  const toast = useToast();
  const revoke = useShopAction(revokeKeyAction);
  const { id, name } = apiKey;

  async function confirm(): Promise<void> {
    if (!(await revoke.run({ id })).ok) return;
    toast(t("keys.revoked", { name }));
    onClose();
  }

  return (
    <Dialog title={t("keys.revokeNamed", { name })} description={t("keys.revokeHelp")} onClose={onClose}>
      <RefusalNotice refusal={revoke.refusal} />
      <DialogFooter>
        <Button onClick={onClose}>{t("common.cancel")}</Button>
        <Button variant="danger" busy={revoke.pending} onClick={confirm}>
          {t("keys.revoke")}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
