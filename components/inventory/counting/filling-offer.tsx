import { Undo2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { UndoDialog } from "@/components/activity/undo-dialog";
import { useShop } from "@/components/shell/shop";
import { Button, ButtonLink } from "@/components/ui/button";
import { useTimeFormat } from "@/components/ui/time";
import type { FillingChange } from "@/lib/stock/views/undo";

interface FillingOfferProps {
  change: FillingChange;
  /** `left` are the units that could not be taken back. */
  onUndone?: (left: number) => void;
}

/** The way out of a shortage that costs no customer their order. */
export function FillingOffer({ change: { what, id, at, given }, onUndone }: FillingOfferProps): ReactNode {
  const t = useTranslations("inventory.short.filling");
  const [{ href }, formatTime] = [useShop(), useTimeFormat()];
  const [isUndoing, setIsUndoing] = useState(false);
  const values = { what, id, given, at: formatTime(at) };
  return (
    <div className="my-1 grid justify-items-start gap-1.5 text-ink">
      <p>{t("text", values)}</p>
      {what === "receipt" || what === "return" ? (
        <ButtonLink
          data-answer
          size="sm"
          variant="primary"
          href={href(what === "receipt" ? "/delivery" : "/order", { id })}
        >
          {t("mend", values)}
        </ButtonLink>
      ) : (
        <Button size="sm" variant="primary" onClick={() => setIsUndoing(true)}>
          <Undo2 />
          {t("mend", values)}
        </Button>
      )}
      {isUndoing && <UndoDialog step={id} onUndone={onUndone} onClose={() => setIsUndoing(false)} />}
    </div>
  );
}
