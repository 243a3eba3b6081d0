import { setTimeout as sleep } from "node:timers/promises";
import type { Pool } from "mysql2/promise";
import { withConnection } from "../../db/plain-mysql";
import { Batcher } from "../../util/batcher";
import type { Operation } from "../protocol/wire";
import { selectCached } from "../records";
import { RETRY_PAUSE_MS, type Stores } from "../shard";

const MAX_CALLS = 1_000;

interface LookUp {
  operation: Operation;
  /** The records that Lua asked for. */
  fields: string[];
  /** Where the shard's checkpoint is known to have come to. */
  position: number;
  resume(): void;
  isAwaited(): boolean;
}

export type LookUps = Batcher<LookUp>;

/** Read-through: gives operations the records that Redis may have forgotten. All shards share each round trip. */
export function createLookUps({ pool, counters }: Stores): LookUps {
  return new Batcher<LookUp>(
    async (batch) => {
      counters.lookUps += 1;
      // Back to Lua even if MySQL is away: the SKU may have sold out meanwhile.
      await lookUp(pool, batch).catch(() => sleep(RETRY_PAUSE_MS));
      for (const { resume } of batch) resume();
    },
    () => MAX_CALLS,
    (item) => item.isAwaited(),
  );
}

async function lookUp(pool: Pool, batch: LookUp[]): Promise<void> {
  // What an earlier round fetched is fetched again, so that one position dates it all.
  const fieldsOf = ({ operation, fields }: LookUp): string[] => [...Object.keys(operation.stored ?? {}), ...fields];
  const records = await withConnection(pool, (connection) => selectCached(connection, batch.flatMap(fieldsOf)));
  for (const item of batch) {
    const found = fieldsOf(item).map((field) => [field, records.has(field) && JSON.stringify(records.get(field))]);
    item.operation.stored = Object.fromEntries(found);
    item.operation.storedAt = item.position;
  }
}
