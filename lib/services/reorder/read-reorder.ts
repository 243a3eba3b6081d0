import { z } from "zod";
import { findCurrency } from "../../db/queries/shops";
import { nameSkus } from "../../db/queries/skus";
import { findSuccessors } from "../../db/queries/suppliers";
import { Id, Name } from "../../stock/commands";
import { DAY_MS, MAX_LINES } from "../../stock/limits";
import { totalCost } from "../../stock/numbers/decimal";
import { MAIN } from "../../stock/records/location";
import { skuKey } from "../../stock/records/sku";
import { type Result, UNAVAILABLE } from "../../stock/results";
import type { Draft, DraftResult } from "../../stock/views/deliveries";
import { type ReorderGroup, type ReorderList, settingsOf } from "../../stock/views/reorder";
import { draftOf, findDraft, findUnsentDrafts } from "../deliveries/draft-rows";
import { saveDraft } from "../deliveries/drafts";
import { orUnavailable } from "../or-unavailable";
import { SCREEN_ROWS } from "../page";
import { DEMAND } from "../roll-ups/demand";
import { keepUp } from "../roll-ups/roll-up";
import { defineRead, defineWrite } from "../use-case";
import { planReorder, type SupplierPlan } from "./plan";

const GROUPS_ON_A_PAGE = 10;
const ROWS_IN_A_GROUP = 10;
const LIST_WAIT_MS = 150;
const DRAFT_WAIT_MS = 3_000;

const Setting = z.union([z.string(), z.number(), z.boolean()]).optional();
const Settings = z.object({ window: Setting, cover: Setting, withoutSales: Setting });

/** `supplier` or `unsupplied` lists one group's rows. The cursor counts the groups, or those rows, on earlier pages. */
export const ReorderQuery = Settings.extend({
  supplier: Name.optional(),
  unsupplied: z.stringbool().catch(false),
  cursor: z.coerce.number().int().min(0).catch(0),
});

/** `today` is the viewer's, and the lead time counts from it. */
export const DraftReorder = Settings.extend({ draftId: Id, supplier: Name.nullable(), today: z.iso.date() });

export const readReorder = defineRead(
  { input: ReorderQuery, role: "viewer" },
  async (context, caller, { supplier, unsupplied, cursor, ...settings }): Promise<Result<ReorderList>> => {
    const db = context.dbOf(caller.shop);
    const { shop } = caller;
    const [{ isFit, counting }, currency, unsent, supplierOf] = await Promise.all([
      keepUp(context, DEMAND, shop, LIST_WAIT_MS),
      findCurrency(db, shop.id),
      findUnsentDrafts(db, shop.id, ({ lines: _, ...draft }) => draft),
      findSuccessors(db, shop.id),
    ]);
    const drafts = unsent.map((draft) => ({ ...draft, supplier: supplierOf(draft.supplier) }));
    const about = { ok: true, counting, settings: settingsOf(settings), currency } as const;
    if (!isFit) return { ...about, groups: null, nextCursor: null };

    const planned = await planReorder(context, caller, about.settings);
    if (!planned.ok) return planned;
    const { plans } = planned;
    const isOneGroup = unsupplied || supplier !== undefined;
    const shown = isOneGroup
      ? plans.filter((plan) => isSame(plan.supplier, supplierOf(supplier ?? null)))
      : plans.slice(cursor, cursor + GROUPS_ON_A_PAGE);
    const [first, end] = isOneGroup ? [cursor, cursor + SCREEN_ROWS] : [0, ROWS_IN_A_GROUP];
    const [next, count] = isOneGroup ? [end, shown[0]?.lines.length ?? 0] : [cursor + GROUPS_ON_A_PAGE, plans.length];
    const keys = shown.flatMap(({ lines }) => lines.slice(first, end).map(({ key }) => key));
    const names = await nameSkus(db, shop.id, keys);
    const groups = shown.map((plan): ReorderGroup => {
      const rows = plan.lines.slice(first, end).map(({ key, unitCost: _, ...need }) => {
        const { code = key, name = "" } = names.get(key) ?? {};
        return { sku: code, name, ...need };
      });
      return { ...describeGroup(plan, drafts), rows };
    });
    return { ...about, groups, nextCursor: next < count ? String(next) : null };
  },
);

function describeGroup(
  { supplier, leadTimeDays, lines }: SupplierPlan,
  drafts: Omit<Draft, "lines">[],
): Omit<ReorderGroup, "rows"> {
  const draft = drafts.find((each) => !each.from && isSame(each.supplier, supplier));
  return {
    supplier,
    leadTimeDays,
    skus: lines.length,
    units: lines.reduce((total, { quantity }) => total + quantity, 0),
    cost: totalCost(lines),
    draft: draft ? { draftId: draft.draftId, id: draft.id } : null,
  };
}

function isSame(supplier: string | null, other: string | null): boolean {
  return skuKey(supplier ?? "") === skuKey(other ?? "");
}

/** Drafts a purchase order of a supplier's most urgent rows. A repeat gives that draft, whatever has sold since. */
export const draftReorder = defineWrite(
  { input: DraftReorder, role: "staff" },
  (context, caller, { draftId, supplier: given, today, ...settings }): Promise<DraftResult> => {
    const db = context.dbOf(caller.shop);
    const shopId = caller.shop.id;
    return orUnavailable<{ draft: Draft }>(context, async () => {
      const earlier = await findDraft(db, shopId, draftId);
      if (earlier) return { ok: true, draft: draftOf(earlier) };
      if ((await keepUp(context, DEMAND, caller.shop, DRAFT_WAIT_MS)).counting) return UNAVAILABLE;

      const planned = await planReorder(context, caller, settingsOf(settings));
      if (!planned.ok) return planned;
      const supplier = (await findSuccessors(db, shopId))(given);
      const plan = planned.plans.find((each) => isSame(each.supplier, supplier));
      const wanted = (plan?.lines ?? []).filter(({ quantity }) => quantity > 0).slice(0, MAX_LINES);
      const keys = wanted.map(({ key }) => key);
      const names = await nameSkus(db, shopId, keys);
      const lines = wanted.map(({ key, quantity, unitCost }) => ({
        sku: names.get(key)?.code ?? key,
        quantity,
        unitCost,
      }));
      const leadTimeDays = plan?.leadTimeDays ?? null;
      const expectedAt =
        leadTimeDays === null ? null : new Date(Date.parse(today) + leadTimeDays * DAY_MS).toISOString().slice(0, 10);
      const content = { to: MAIN, from: null, supplier, expectedAt, note: null, lines };
      return saveDraft(context, caller, { draftId, version: 0, editor: draftId, content });
    });
  },
);
