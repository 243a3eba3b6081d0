import type { AuditProblem } from "../../stock/installation/audit";
import type { Result } from "../../stock/results";
import type { AuditView } from "../../stock/views/sync";
import { defineRead, NO_INPUT } from "../use-case";
import { auditShop } from "./audit-shop";

const ROWS_SHOWN = 200;

/** An audit cut to the size of a page. */
export const readAudit = defineRead(
  { input: NO_INPUT, role: "viewer", ownDeadline: true },
  async (context, caller): Promise<Result<AuditView>> => {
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
  },
);
