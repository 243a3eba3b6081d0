import { Ban, CreditCard, type LucideIcon, ShoppingBag, TimerOff, Truck, Undo2 } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Time } from "@/components/ui/time";
import { useWording } from "@/components/wording/use-wording";
import type { LedgerKind } from "@/lib/stock/ledger";
import type { OrderStep } from "@/lib/stock/views/orders";

const ICONS: Partial<Record<LedgerKind, LucideIcon>> = {
  pay: CreditCard,
  ship: Truck,
  cancel: Ban,
  expire: TimerOff,
  return: Undo2,
};

export function Timeline({ steps }: { steps: OrderStep[] }): ReactNode {
  const t = useTranslations("orders");
  const wording = useWording();
  return (
    <ol aria-label={t("timeline")}>
      {steps.map(({ at, kind, actor, lines }, index) => {
        const Icon = ICONS[kind] ?? ShoppingBag;
        return (
          <li key={index} className="group flex gap-3">
            <div className="flex flex-col items-center">
              <span className="grid size-7 place-items-center rounded-full bg-ink/6 text-muted group-last:bg-accent-soft group-last:text-accent">
                <Icon className="size-3.5" />
              </span>
              <span className="w-px flex-1 bg-line group-last:hidden" />
            </div>
            <div className="wrap-anywhere min-w-0 pt-1 pb-4 group-last:pb-0">
              <h3 className="font-medium">{wording.kind(kind)}</h3>
              {kind !== "pay" && <p className="text-[13px]">{lines.map((line) => t("line", line)).join(", ")}</p>}
              <p className="text-muted text-xs">
                <Time at={at} style="precise" /> · {wording.actor(actor)}
              </p>
            </div>
          </li>
        );
      })}
    </ol>
  );
}
