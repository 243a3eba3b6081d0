import type { Caller } from "../../engine/types";
import type { AuditReport } from "../../stock/installation/audit";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import type { Asker } from "../heavy/heavy-work";
import { defineRead, defineWrite, NO_INPUT } from "../use-case";

export const auditShop = defineRead(
  { input: NO_INPUT, key: "read", ownDeadline: true },
  ({ engine, heavy }, caller: Asker): Promise<Result<AuditReport>> =>
    heavy.run(caller, ({ shop, pause }) => engine.audit(shop, pause), { room: "audit" }),
);

/** Answers with what was wrong. Where nothing is, it holds up no order. */
export function repairShop({ engine, heavy }: Context, caller: Caller): Promise<Result<AuditReport>> {
  return heavy.run(caller, (paced) => engine.repair(paced), { room: "audit" });
}

export const repairAndCount = defineWrite(
  { input: NO_INPUT, role: "staff" },
  async (context, caller): Promise<Result<{ problems: number }>> => {
    const report = await repairShop(context, caller);
    return report.ok ? { ok: true, problems: report.problems.length } : report;
  },
);
