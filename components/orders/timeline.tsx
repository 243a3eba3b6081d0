import clsx from "clsx";
import {
  Ban,
  CreditCard,
  Eraser,
  Hourglass,
  type LucideIcon,
  PackageCheck,
  Pencil,
  ShoppingBag,
  Timer,
  TimerOff,
  Truck,
  Undo2,
} from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { Badge } from "@/components/ui/badge";
import { Time, useTimeFormat } from "@/components/ui/time";
import { useWording } from "@/components/wording/use-wording";
import type { LedgerKind } from "@/lib/stock/records/ledger";
import { MAIN } from "@/lib/stock/records/location";
import { type OrderStep, type OrderStory, unitsStanding } from "@/lib/stock/views/orders";
import { LineList, unitsOf, useLinesWording, useStepWording } from "./line-list";
import { NOT_RESTOCKED, useReturnWording } from "./return-to";
import { useShippedWording } from "./shipments";
import type { Undoing } from "./undo-dialog";

const ICONS: Partial<Record<LedgerKind, LucideIcon>> = {
  pay: CreditCard,
  ship: Truck,
  cancel: Ban,
  expire: TimerOff,
  return: Undo2,
  unship: Eraser,
  unreturn: Eraser,
  fill: PackageCheck,
  unfill: Hourglass,
};

interface TimelineProps extends Pick<OrderStory, "order" | "steps" | "earlierSteps"> {
  /** Offers to undo its returns. */
  onUndo?: (undoing: Undoing) => void;
}

export function Timeline({ order, steps, earlierSteps, onUndo }: TimelineProps): ReactNode {
  const t = useTranslations("orders");
  const wording = useWording();
  const { several, nameOf } = useLocations();
  const formatTime = useTimeFormat();
  const [wordShipped, wordReturned] = [useShippedWording(), useReturnWording()];
  const [wordStep, wordLines] = [useStepWording(order), useLinesWording()];

  function tell(step: OrderStep): { Icon: LucideIcon; title: string; details: string[]; units?: number } {
    if (step.kind === "amend") {
      const { lines, newParts, hold } = step;
      if (!lines) return { Icon: Pencil, title: t("timelineOf.edited"), details: [] };
      const details = lines.map((line) => t("timelineOf.change", line));
      for (const { sku, before, after } of newParts)
        details.push(t("timelineOf.parts", { sku, before: wordLines(before), after: wordLines(after) }));
      if (hold) details.push(t("timelineOf.heldUntil", { at: formatTime(hold.until) }));
      if (newParts.length > 0 && lines.length === 0) return { Icon: Pencil, title: t("timelineOf.newParts"), details };
      return hold && lines.length === 0
        ? { Icon: Timer, title: t(hold.isLater ? "timelineOf.extended" : "timelineOf.shortened"), details }
        : { Icon: Pencil, title: t(details.length > 0 ? "timelineOf.edited" : "timelineOf.unchanged"), details };
    }
    const { kind, lines } = step;
    const words = wordStep(lines, ({ location, sku, quantity, waiting }) => {
      const line = { sku, quantity };
      if (kind === "ship") return wordShipped({ ...line, location });
      if (kind === "return") return t("lineTo", { ...line, where: wordReturned(location ?? NOT_RESTOCKED) });
      if (kind === "unship" || kind === "unreturn") {
        if (!location || (location === MAIN && !several)) return t("line", line);
        return t(kind === "unship" ? "lineBack" : "lineFrom", { ...line, location: nameOf(location) });
      }
      return waiting ? t("lineWaiting", { ...line, waiting }) : t("line", line);
    });
    const title = kind === "fill" || kind === "unfill" ? t(`timelineOf.${kind}`) : wording.kind(kind);
    const details = kind === "pay" ? [] : words;
    return { Icon: ICONS[kind] ?? ShoppingBag, title, details, units: unitsOf(lines) };
  }

  return (
    <ol aria-label={t("timeline")}>
      {earlierSteps > 0 && <li className="pb-4 text-muted">{t("earlierSteps", { count: earlierSteps })}</li>}
      {steps.map((step, index) => {
        const { Icon, title, details, units } = tell(step);
        const standing = unitsStanding(step);
        const undone = units === undefined ? 0 : units - standing;
        const returnId = step.kind === "return" && standing > 0 ? step.id : undefined;
        return (
          <li key={index} className="group flex gap-3">
            <div className="flex flex-col items-center">
              <span className="grid size-7 place-items-center rounded-full bg-ink/6 text-muted group-last:bg-accent-soft group-last:text-accent">
                <Icon className="size-3.5" />
              </span>
              <span className="w-px flex-1 bg-line group-last:hidden" />
            </div>
            <div className="wrap-anywhere min-w-0 pt-1 pb-4 group-last:pb-0">
              <div className="flex flex-wrap items-center gap-x-2">
                <h3 className="font-medium">{title}</h3>
                {undone > 0 && (
                  <Badge tone="neutral">
                    {standing > 0 ? t("undo.some", { undone, units: undone + standing }) : t("undo.all")}
                  </Badge>
                )}
              </div>
              <div className={clsx("text-[13px]", undone > 0 && standing === 0 && "text-muted line-through")}>
                <LineList lines={details} units={units} isStacked={step.kind === "amend" || step.kind === "return"} />
              </div>
              <p className="text-muted text-xs">
                <Time at={step.at} style="precise" /> · {wording.actor(step.actor)}
              </p>
              {onUndo && returnId !== undefined && (
                <button
                  type="button"
                  className="link mt-0.5 text-[13px]"
                  onClick={() => onUndo({ what: "return", id: returnId })}
                >
                  {t("undo.return.open")}
                </button>
              )}
            </div>
          </li>
        );
      })}
    </ol>
  );
}
