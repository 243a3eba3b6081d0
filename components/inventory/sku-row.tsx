import clsx from "clsx";
import Link from "next/link";
import { useFormatter, useTranslations } from "next-intl";
import { type Dispatch, type ReactNode, useId } from "react";
import { useShop } from "@/components/shell/shop";
import { Badge } from "@/components/ui/badge";
import { Td, Tr } from "@/components/ui/table";
import { useWording } from "@/components/wording/use-wording";
import { MAX_QUANTITY } from "@/lib/stock/limits";
import { CountCell } from "./count-cell";
import { type Draft, type DraftAction, readEntry, resultOf } from "./drafts";
import { PendingLink } from "./pending-link";
import { RowActions } from "./row-actions";
import type { SkuLine } from "./rows";
import { agreementOf, DifferBadge, StoreCells } from "./store-cells";

interface SkuRowProps extends SkuLine {
  /** Whether its product has a row above it. */
  nested: boolean;
  shopThreshold: number;
  draft: Draft | undefined;
  /** Half a number is no mistake yet. */
  typing: boolean;
  dispatch: Dispatch<DraftAction>;
}

export function SkuRow({ nested, shopThreshold, draft, typing, dispatch, ...line }: SkuRowProps): ReactNode {
  const t = useTranslations("inventory");
  const format = useFormatter();
  const shop = useShop();
  const problemId = useId();
  const { sku, stock } = line;
  const pending = stock.actual - stock.available;
  const problem = useProblem(typing ? undefined : draft, line);
  const result = draft && resultOf(readEntry(draft), stock.actual);
  // A draft keeps its cell when the SKU is archived under it, or it could never be cleared.
  const editable = shop.can("staff") && (!sku.archived || draft !== undefined);

  return (
    <>
      <Tr data-sku={sku.code} className={clsx(nested && "border-line/50", problem && "bg-bad-soft/40")}>
        <Td>
          <div className={clsx("wrap-anywhere flex flex-wrap items-center gap-x-2", nested && "sm:pl-4")}>
            {!nested && <span className="w-full font-semibold">{sku.productName}</span>}
            <Link
              prefetch={false}
              href={shop.href("/sku", { code: sku.code })}
              className="link font-mono text-[12.5px] leading-5 sm:leading-6"
            >
              {sku.code}
            </Link>
            {sku.name && sku.name !== sku.productName && <span className="text-[13px] text-muted">{sku.name}</span>}
            <LevelBadge line={line} shopThreshold={shopThreshold} />
            {agreementOf(line) === "differ" && <DifferBadge className="md:hidden" />}
          </div>
        </Td>
        <Td numeric>
          {draft && result !== undefined && result !== stock.actual && (
            <span className="text-muted text-xs max-sm:block sm:mr-2">
              {format.number(stock.actual)} → {"by" in readEntry(draft) && format.number(result)}
            </span>
          )}
          {editable ? (
            <CountCell
              sku={sku}
              actual={stock.actual}
              draft={draft}
              problemId={problem && problemId}
              dispatch={dispatch}
            />
          ) : (
            format.number(stock.actual)
          )}
        </Td>
        <Td numeric data-number="pending">
          <PendingLink
            units={pending}
            of={{ sku: sku.code }}
            title={t("pendingParts", { held: stock.held, committed: pending - stock.held })}
          />
        </Td>
        <Td numeric data-number="available" className="font-semibold">
          {result === undefined || result === stock.actual ? (
            format.number(stock.available)
          ) : (
            <>
              <span className="font-normal text-muted text-xs max-sm:block">{format.number(stock.available)} → </span>
              <span className={result < pending ? "text-bad" : "text-accent"}>{format.number(result - pending)}</span>
            </>
          )}
        </Td>
        <StoreCells line={line} />
        <Td className="max-sm:pr-1.5! max-sm:pl-0">
          {shop.can("staff") && <RowActions sku={sku} withProduct={!nested} shopThreshold={shopThreshold} />}
        </Td>
      </Tr>
      {problem && (
        <tr className="bg-bad-soft/40">
          <td colSpan={8} className="px-4 pb-2 text-[13px] text-bad">
            <p id={problemId} role="alert" className={clsx("wrap-anywhere", nested && "sm:pl-4")}>
              {problem}
            </p>
          </td>
        </tr>
      )}
    </>
  );
}

function LevelBadge({ line: { sku, stock }, shopThreshold }: { line: SkuLine; shopThreshold: number }): ReactNode {
  const t = useTranslations("inventory.views");
  if (sku.archived) return <Badge>{t("archived")}</Badge>;
  if (stock.available === 0) return <Badge tone="bad">{t("out")}</Badge>;
  return stock.available <= (sku.lowStockThreshold ?? shopThreshold) && <Badge tone="warn">{t("low")}</Badge>;
}

/** What the last save said of a draft or, failing that, what the next would say. */
function useProblem(draft: Draft | undefined, { sku, stock }: SkuLine): string | undefined {
  const t = useTranslations("inventory.entry");
  const wording = useWording();
  if (!draft) return undefined;
  if (draft.problem) return wording.problem(draft.problem);
  const entry = readEntry(draft);
  const { actual } = stock;
  if ("error" in entry) return t(entry.error, { text: draft.text.trim(), actual, max: MAX_QUANTITY });
  const [requested = 0, pending] = [resultOf(entry, actual), actual - stock.available];
  return requested < pending
    ? wording.problem({ code: "below_pending", sku: sku.code, requested, actual, pending })
    : undefined;
}
