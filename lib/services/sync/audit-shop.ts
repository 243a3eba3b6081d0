import type { Caller } from "../../engine/types";
import type { AuditReport } from "../../stock/audit";
import type { Result } from "../../stock/results";
import type { Context } from "../context";

export function auditShop({ engine }: Context, caller: Caller): Promise<Result<AuditReport>> {
  return engine.audit(caller.shop);
}

/** Answers with what was wrong. Where nothing is, it holds up no order. */
export function repairShop({ engine }: Context, caller: Caller): Promise<Result<AuditReport>> {
  return engine.repair(caller);
}
