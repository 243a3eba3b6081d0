import { useTranslations } from "next-intl";
import { type ReactNode, type RefObject, useRef, useState } from "react";
import { useRead } from "@/components/data/use-read";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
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

/** Where an order was refused for units that could all be pre-ordered. The seller's yes holds for one request. */
export function usePreorderOffer(refusal: Refusal | null): PreorderOffer {
  const t = useTranslations("orders.waiting");
  const ref = useRef<HTMLFormElement>(null);
  const isTaken = useRef(false);
  const [sent, setSent] = useState<Line[]>([]);
  const problems = (refusal && "lines" in refusal && refusal.lines) || [];
  const short = problems.flatMap((problem) =>
    problem.code === "insufficient_stock" && problem.preorderable === undefined
      ? { sku: problem.sku, quantity: problem.requested - problem.available }
      : [],
  );
  const enabled = short.length > 0 && short.length === problems.length;
  const read = useRead("preorder-offer", { lines: sent, short }, { enabled, fleeting: true });
  const waits = (enabled && !read.outdated && read.data?.waits) || [];

  function withLines(lines: Line[]): ReturnType<PreorderOffer["withLines"]> {
    setSent(lines.filter(({ quantity }) => quantity > 0));
    return isTaken.current ? { lines, preorder: true } : { lines };
  }

  function take(): void {
    isTaken.current = true;
    ref.current?.requestSubmit();
    isTaken.current = false;
  }

  if (waits.length === 0) return { ref, withLines };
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
