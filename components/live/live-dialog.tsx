import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";

/** `isLive` is what the installation is to become. */
export function LiveDialog({ isLive, onClose }: { isLive: boolean; onClose: () => void }): ReactNode {
  const t = useTranslations("live");
  const toast = useToast();
  const set = useShopAction("decideLiveness");
  const way = isLive ? "on" : "off";

  function finish(): void {
    toast(t(`${way}.done`));
    onClose();
  }

  return (
    <Dialog title={t(`${way}.title`)} description={t(`${way}.help`)} onClose={onClose}>
      <WriteForm
        action={set}
        input={() => ({ isLive })}
        onDone={finish}
        submitLabel={t(`${way}.submit`)}
        variant={isLive ? "primary" : "danger"}
        onCancel={onClose}
      >
        <Notice tone="warn">{t(`${way}.warning`)}</Notice>
        {isLive && <Checkbox name="isAlone" label={t("on.alone")} required />}
      </WriteForm>
    </Dialog>
  );
}
