import { repairs } from "../../db/schema/repairs";
import type { Caller } from "../../engine/types";
import type { AuditProblem } from "../../stock/audit";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { auditShop } from "./audit-shop";

const PROBLEMS_RECORDED = 10;

/** Audits first, both for the record and because a reload holds up the shard's orders for no gain where all is well. */
export async function repairShop(context: Context, caller: Caller): Promise<Result<{ repaired: AuditProblem[] }>> {
  const audit = await auditShop(context, caller);
  if (!audit.ok) return audit;
  const { problems } = audit;
  if (problems.length === 0) return { ok: true, repaired: [] };

  const repair = await context.engine.repair(caller);
  if (!repair.ok) return repair;
  await context.db.insert(repairs).values({
    shopId: caller.shop.id,
    atMs: Date.now(),
    actor: caller.actor,
    problemCount: problems.length,
    problems: problems.slice(0, PROBLEMS_RECORDED),
  });
  return { ok: true, repaired: problems };
}
