import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { Dialog } from "@/components/ui/dialog";

export function EndDialog({ saleId, onClose }: { saleId: string; onClose: () => void }): ReactNode {
  const t = useTranslations("sales.end");
  const end = useShopAction("endSale");
  return (
    <Dialog title={t("title", { id: saleId })} description={t("help")} onClose={onClose}>
      <WriteForm
        action={end}
        input={() => ({ saleId })}
        onDone={onClose}
        submitLabel={t("submit")}
        variant="danger"
        onCancel={onClose}
        cancelLabel={t("keep")}
      />
    </Dialog>
  );
}
