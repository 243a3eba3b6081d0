import { useTranslations } from "next-intl";
import { type ReactNode, type RefObject, useRef, useState } from "react";
import { useRead } from "@/components/data/use-read";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useWording } from "@/components/wording/use-wording";
import type { Line } from "@/lib/stock/commands";
import type { Refusal } from "@/lib/stock/results";
import { Waits } from "./waits";

interface PreorderOffer {
  /** For the form, which the offer sends again. */
  ref: RefObject<HTMLFormElement | null>;
  /** Gives the request's `lines`, with `preorder` if it is the offer that sends it. */
  withLines: (lines: Line[]) => { lines: Line[]; preorder?: true };
  /** Takes the refusal's place. */
  notice?: ReactNode;
}

/**
 * Where an order was refused for units that could all be pre-ordered, or else says why they cannot. The seller's yes
 * holds for one request. `held` is what the order has already.
 */
export function usePreorderOffer(refusal: Refusal | null, held: { sku: string; wanted: number }[] = []): PreorderOffer {
  const t = useTranslations("orders.waiting");
  const wording = useWording();
  const ref = useRef<HTMLFormElement>(null);
  const isTaken = useRef(false);
  const [sent, setSent] = useState<Line[]>([]);
  const problems = (refusal && "lines" in refusal && refusal.lines) || [];
  const short = problems.flatMap((problem) =>
    problem.code === "insufficient_stock" && !problem.preorderable
      ? { sku: problem.sku, quantity: problem.requested - problem.available }
      : [],
  );
  const enabled = short.length > 0;
  const read = useRead("preorder-offer", { lines: sent, short }, { enabled, fleeting: true });
  const { waits = [], obstacles = [] } = (enabled && !read.outdated && read.data) || {};

  function withLines(lines: Line[]): ReturnType<PreorderOffer["withLines"]> {
    const before = new Map(held.map(({ sku, wanted }) => [sku, wanted]));
    const added = lines.map(({ sku, quantity }) => ({ sku, quantity: quantity - (before.get(sku) ?? 0) }));
    setSent(added.filter(({ quantity }) => quantity > 0));
    return isTaken.current ? { lines, preorder: true } : { lines };
  }

  function take(): void {
    isTaken.current = true;
    ref.current?.requestSubmit();
    isTaken.current = false;
  }

  if (refusal && obstacles.length > 0) {
    const notice = (
      <Notice tone="bad">
        {wording.refusal(refusal)}
        <ul className="max-h-48 overflow-y-auto">
          {obstacles.map(({ sku, why, room }) => (
            <li key={sku}>{t(`obstacle.${why}`, { sku, room })}</li>
          ))}
        </ul>
      </Notice>
    );
    return { ref, withLines, notice };
  }
  if (waits.length === 0 || short.length < problems.length) return { ref, withLines };
  const notice = (
    <Notice tone="warn">
      {t("offer")}
      <Waits waits={waits} />
      <Button size="sm" className="mt-2 text-ink" onClick={take}>
        {t("take")}
      </Button>
    </Notice>
  );
  return { ref, withLines, notice };
}
