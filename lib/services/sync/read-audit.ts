import type { Caller } from "../../engine/types";
import type { Result } from "../../stock/results";
import type { AuditView } from "../../stock/views/sync";
import type { Context } from "../context";
import { auditShop } from "./audit-shop";

const PROBLEMS_SHOWN = 200;

/** An audit cut to the size of a page. */
export async function readAudit(context: Context, caller: Caller): Promise<Result<AuditView>> {
  const audit = await auditShop(context, caller);
  if (!audit.ok) return audit;
  const { problems } = audit;
  const bySku = problems.toSorted((a, b) => a.sku.localeCompare(b.sku));
  return { ...audit, atMs: Date.now(), problemCount: problems.length, problems: bySku.slice(0, PROBLEMS_SHOWN) };
}
