import { useTranslations } from "next-intl";
import { use } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { MemberNames } from "@/components/shell/shop";
import { useTimeFormat } from "@/components/ui/time";
import type { AccountRefusal } from "@/lib/stock/access/membership";
import type { Actor, LedgerEntry, LedgerKind, Reason } from "@/lib/stock/records/ledger";
import { skuKey } from "@/lib/stock/records/sku";
import type { LineProblem, Refusal } from "@/lib/stock/results";
import { describeActor, describeEvent, describeNote } from "@/lib/stock/views/activity-words";

export interface Wording {
  /** One sentence or a few, with the seller's own numbers and the next step. */
  refusal: (refusal: Refusal | AccountRefusal) => string;
  problem: (problem: LineProblem) => string;
  actor: (actor: Actor) => string;
  note: (note: string) => string;
  reason: (reason: Reason) => string;
  kind: (kind: LedgerKind) => string;
  event: (entry: LedgerEntry) => string;
}

const MAX_LINES_NAMED = 3;

/** Puts the engine's codes into the seller's words. */
export function useWording(): Wording {
  const t = useTranslations();
  const names = use(MemberNames);
  const { nameOf } = useLocations();
  const formatTime = useTimeFormat();

  function problem(line: LineProblem): string {
    if (line.code === "barcode_taken" && line.takenBy === line.sku) return t("refusals.unitOrCase", line);
    if (line.code === "sku_exists" && line.takenBy && skuKey(line.takenBy) !== skuKey(line.sku))
      return t("refusals.aliasTaken", { sku: line.sku, takenBy: line.takenBy });
    if (line.code === "sku_is_part")
      return t("refusals.line.sku_is_part", { ...line, bundles: (line.bundles ?? ["…"]).join(t("refusals.comma")) });
    if (line.code === "sku_in_sale" && line.bundle) return t("refusals.partInSale", line);
    if (line.code === "insufficient_stock" && line.preorderable) return t("refusals.beyondPreorders", line);
    const { orders = [], ...facts } = { orders: undefined, ...line };
    if (orders.length > 0 && line.code === "below_pending") {
      const numbers = { pending: line.pending, requested: Math.max(line.requested, 0), count: orders.length };
      return t("refusals.ordersShort", { sku: line.sku, ...numbers, orders: orders.join(t("refusals.comma")) });
    }
    const location = "location" in line && line.location ? nameOf(line.location) : "";
    const isLocal = location && (line.code === "stale_count" || line.code === "below_pending");
    return t(isLocal ? `refusals.lineAt.${line.code}` : `refusals.line.${line.code}`, { ...facts, location });
  }

  /** `lines.1.sku` is "Line 2, SKU". A part that a seller has no word for is left out. */
  function placeOf(path: string): string {
    const words = path.split(".").flatMap((part) => {
      if (/^\d+$/.test(part)) return t("refusals.lineNumber", { number: Number(part) + 1 });
      const key = `refusals.field.${part}` as "refusals.field.sku";
      return part && t.has(key) ? t(key) : [];
    });
    return words.join(t("refusals.comma"));
  }

  function refusal(refused: Refusal | AccountRefusal): string {
    if ("lines" in refused && refused.lines?.length) {
      const more = refused.lines.length - MAX_LINES_NAMED;
      const named = refused.lines.slice(0, MAX_LINES_NAMED).map(problem);
      return [...named, ...(more > 0 ? [t("refusals.moreLines", { count: more })] : [])].join(" ");
    }
    const { ok: _, ...details } = refused;
    switch (details.code) {
      case "invalid_request": {
        const issues = details.issues
          .slice(0, MAX_LINES_NAMED)
          .map(({ path, message }) => [placeOf(path), message].filter(Boolean).join(t("refusals.colon")));
        return t("refusals.invalid_request", { detail: issues.join("; ") });
      }
      case "unavailable":
        return t("sent" in details ? "refusals.unanswered" : "refusals.unavailable");
      case "sale_not_started":
        return t("refusals.sale_not_started", { sale: details.sale, at: formatTime(details.startsAt) });
      case "sale_ended":
        return t("refusals.sale_ended", { sale: details.sale, at: formatTime(details.endsAt) });
      case "unreadable_file":
      case "too_large": {
        if (!details.problem) return t(`refusals.${details.code}`, { detail: details.detail });
        const { layout: _layout, ...values } = { layout: null, ...details.problem };
        return t(`fileProblems.file.${values.kind}`, values);
      }
      case "sku_has_open_orders":
        return t(details.waiting ? "refusals.hasWaitingOrders" : "refusals.sku_has_open_orders", details);
      case "link_invalid":
        return t(`refusals.link.${details.why ?? "unknown"}`);
      case "location_not_found":
        return t("refusals.location_not_found", { id: nameOf(details.id) });
      case "not_found":
        return t("refusals.not_found", { what: details.what ?? "other" });
      default:
        return "lines" in details ? t("refusals.refused") : t(`refusals.${details.code}`, details);
    }
  }

  return {
    refusal,
    problem,
    actor: (actor) => describeActor(t, actor, names),
    note: (note) => describeNote(t, note),
    reason: (reason) => t(`stock.reason.${reason}`),
    kind: (kind) => t(`stock.kind.${kind}`),
    event: (entry) => describeEvent(t, entry),
  };
}
