import { type Pause, run, withPacedConnection } from "../../db/driver/plain-mysql";
import { NotOwner } from "../../db/placement/owners";
import type { AuditReport } from "../../stock/installation/audit";
import { RECORD_MODULES } from "../records";
import { readSales } from "../records/sale-rows";
import type { OpenShard } from "../shards";
import type { Caller } from "../types";
import { type Books, OrderTotals, sumLedger } from "./books";
import { findDrift } from "./drift";
import { Findings, recordRepair, StaleAudit } from "./findings";
import type { RebuildRequest } from "./rebuild";

const SNAPSHOT = ["SET TRANSACTION ISOLATION LEVEL REPEATABLE READ", "START TRANSACTION WITH CONSISTENT SNAPSHOT"];
const MAX_REPAIR_TRIES = 3;

export async function auditShop(open: OpenShard, shopId: number, pause?: Pause): Promise<AuditReport> {
  return reportOf((await examine(open, shopId, pause)).findings);
}

/** Gives what it has repaired. The history is summed before the shard is locked, so orders wait only for the reload. */
export async function repairShop(open: OpenShard, { shop, actor, pause }: Caller): Promise<AuditReport> {
  for (let tries = 1; tries <= MAX_REPAIR_TRIES; tries += 1) {
    const { findings, loadPosition } = await examine(open, shop.id, pause);
    if (findings.problems.length === 0) return reportOf(findings);

    let isRepaired = false;
    const fix: RebuildRequest["fix"] = async (connection, checkpoint) => {
      // A rebuild since the snapshot may have put the same numbers back already.
      if (checkpoint.loadPosition !== loadPosition) return;
      const before = { ...checkpoint };
      const repair = { connection, checkpoint, shopId: shop.id, actor, atMs: Date.now() };
      await run(connection, ["SAVEPOINT repair"]);
      try {
        for (const each of findings.fixes) await each(repair);
        await recordRepair(repair, findings);
        isRepaired = true;
      } catch (error) {
        if (!(error instanceof StaleAudit)) throw error;
        await run(connection, ["ROLLBACK TO repair"]);
        Object.assign(checkpoint, before);
      }
    };
    if (!(await open.flusher.next({ cause: "repair", fix }))) break;
    if (isRepaired) return reportOf(findings);
  }
  throw new Error("The repair could not be written.");
}

/** Checks one shop's records against its history on a snapshot of MySQL, and Redis against them. */
async function examine(
  open: OpenShard,
  shopId: number,
  pause?: Pause,
): Promise<{ findings: Findings; loadPosition: number }> {
  const { shard, flusher } = open;
  // Any rebuild that is due comes first, and not between the two halves.
  if (!(await flusher.next())) throw new Error("The shard cannot be flushed.");
  const { findings, loadPosition } = await shard.placement.read(shard.number, ({ pool }) =>
    withPacedConnection(pool, pause, async (connection) => {
      const findings = new Findings();
      const loaded = `SELECT load_position FROM checkpoints WHERE shard = ${shard.number}`;
      const [, , [checkpoint]] = await run<[unknown, unknown, [number][]]>(connection, [...SNAPSHOT, loaded]);
      if (!checkpoint) throw new NotOwner(shard.number);
      const limited = await readSales(
        connection,
        `shop_id = ${shopId} AND per_buyer_limit > 0 AND ends_at_ms > ${Date.now()}`,
      );
      const orders = await new OrderTotals(limited).read(connection, shopId);
      const books: Books = {
        connection,
        shopId,
        orders,
        incoming: new Map(),
        ...(await sumLedger(connection, shopId)),
      };
      for (const kind of RECORD_MODULES) await kind.audit(books, findings);
      await run(connection, ["COMMIT"]);
      return { findings, loadPosition: checkpoint[0] };
    }),
  );
  await findDrift(open, shopId, findings, true, pause);
  return { findings, loadPosition };
}

function reportOf({ problems, corrections, skusChecked }: Findings): AuditReport {
  return { problems, corrections, skusChecked };
}
