import type { Caller } from "../../engine/types";
import type { AuditReport } from "../../stock/installation/audit";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import type { Asker } from "../heavy/heavy-work";

export function auditShop({ engine, heavy }: Context, caller: Asker): Promise<Result<AuditReport>> {
  return heavy.run(caller, ({ shop, pause }) => engine.audit(shop, pause), { room: "audit" });
}

/** Answers with what was wrong. Where nothing is, it holds up no order. */
export function repairShop({ engine, heavy }: Context, caller: Caller): Promise<Result<AuditReport>> {
  return heavy.run(caller, (paced) => engine.repair(paced), { room: "audit" });
}
