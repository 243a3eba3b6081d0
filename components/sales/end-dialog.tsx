import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { Dialog } from "@/components/ui/dialog";
import { RESTART_WITHIN_MS } from "@/lib/stock/limits";
import type { SaleView } from "@/lib/stock/views/sales";
import { OpenSaleWarning } from "./open-sale-warning";

const RESTART_HOURS = RESTART_WITHIN_MS / 3_600_000;

interface EndDialogProps {
  sale: SaleView;
  onPause: () => void;
  onClose: () => void;
}

export function EndDialog({ sale, onPause, onClose }: EndDialogProps): ReactNode {
  const t = useTranslations("sales.end");
  const end = useShopAction("endSale");
  return (
    <Dialog title={t("title", { id: sale.id })} description={t("help", { hours: RESTART_HOURS })} onClose={onClose}>
      <WriteForm
        action={end}
        input={() => ({ saleId: sale.id })}
        onDone={onClose}
        submitLabel={t("submit")}
        variant="danger"
        onCancel={onClose}
        cancelLabel={t(sale.paused ? "keepPaused" : "keep")}
      >
        {sale.exclusive && (
          <OpenSaleWarning
            items={sale.items}
            offer={sale.paused ? undefined : { label: t("pauseInstead"), onClick: onPause }}
          />
        )}
      </WriteForm>
    </Dialog>
  );
}
