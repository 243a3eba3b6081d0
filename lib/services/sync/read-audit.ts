import type { Caller } from "../../engine/types";
import type { AuditProblem } from "../../stock/installation/audit";
import type { Result } from "../../stock/results";
import type { AuditView } from "../../stock/views/sync";
import type { Context } from "../context";
import { auditShop } from "./audit-shop";

const ROWS_SHOWN = 200;

/** An audit cut to the size of a page. */
export async function readAudit(context: Context, caller: Caller): Promise<Result<AuditView>> {
  const audit = await auditShop(context, caller);
  if (!audit.ok) return audit;
  const { problems, corrections } = audit;
  const nameOf = (problem: AuditProblem): string => ("sku" in problem ? problem.sku : problem.id);
  return {
    ...audit,
    atMs: Date.now(),
    problemCount: problems.length,
    problems: problems.toSorted((a, b) => nameOf(a).localeCompare(nameOf(b))).slice(0, ROWS_SHOWN),
    correctionCount: corrections.length,
    corrections: corrections.toSorted((a, b) => a.id.localeCompare(b.id)).slice(0, ROWS_SHOWN),
  };
}
