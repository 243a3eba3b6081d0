import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { PauseWarning, usePausedWording } from "@/components/connections/pause-warning";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { Dialog } from "@/components/ui/dialog";
import { useToast } from "@/components/ui/toast";
import type { KeySummary } from "@/lib/stock/access/api-key";
import type { Paused } from "@/lib/stock/views/webhooks";

export function RevokeDialog({ apiKey, onClose }: { apiKey: KeySummary; onClose: () => void }): ReactNode {
  const t = useTranslations();
  const toast = useToast();
  const withPaused = usePausedWording();
  const revoke = useShopAction("revokeKey");
  const { id, name } = apiKey;

  function finish(result: Paused): void {
    toast(withPaused(t("keys.revoked", { name }), result));
    onClose();
  }

  return (
    <Dialog title={t("keys.revokeNamed", { name })} description={t("keys.revokeHelp")} onClose={onClose}>
      <WriteForm
        action={revoke}
        input={() => ({ id })}
        onDone={finish}
        submitLabel={t("keys.revoke")}
        variant="danger"
        onCancel={onClose}
      >
        <PauseWarning of={{ keyId: id }} />
      </WriteForm>
    </Dialog>
  );
}
