import { and, eq } from "drizzle-orm";
import { isSellersShop, SHOP_REF_FIELDS } from "../../db/queries/shops";
import { shopDirectory } from "../../db/schema/shops";
import type { AuditProblem, Correction } from "../../stock/installation/audit";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { auditShop, repairShop } from "./audit-shop";

export type ShopProblem = AuditProblem & { shopId: string };

export interface InstallationAudit {
  shopsChecked: number;
  skusChecked: number;
  /** What is wrong now, after any repair. */
  problems: ShopProblem[];
  repaired: ShopProblem[];
  /** The values that a repair has written, and then those that one would write. */
  corrections: (Correction & { shopId: string })[];
}

/** For the command line: every shop, or the one named. */
export async function auditInstallation(
  context: Context,
  { shopId, repair }: { shopId?: number; repair?: boolean },
): Promise<Result<InstallationAudit>> {
  const chosen = await context.home
    .select(SHOP_REF_FIELDS)
    .from(shopDirectory)
    .where(and(isSellersShop(), shopId === undefined ? undefined : eq(shopDirectory.id, shopId)))
    .orderBy(shopDirectory.id);
  if (shopId !== undefined && chosen.length === 0)
    return { ok: false, code: "not_found", what: "shop", id: `${shopId}` };

  const total: InstallationAudit = {
    shopsChecked: chosen.length,
    skusChecked: 0,
    problems: [],
    repaired: [],
    corrections: [],
  };
  for (const shop of chosen) {
    const caller = { shop, actor: "cli" } as const;
    const mended = repair ? await repairShop(context, caller) : { ok: true as const, problems: [], corrections: [] };
    if (!mended.ok) return mended;
    const audit = await auditShop(context, caller);
    if (!audit.ok) return audit;
    total.skusChecked += audit.skusChecked;
    for (const problem of mended.problems) total.repaired.push({ shopId: `${shop.id}`, ...problem });
    for (const problem of audit.problems) total.problems.push({ shopId: `${shop.id}`, ...problem });
    for (const each of [...mended.corrections, ...audit.corrections])
      total.corrections.push({ shopId: `${shop.id}`, ...each });
  }
  return { ok: true, ...total };
}
