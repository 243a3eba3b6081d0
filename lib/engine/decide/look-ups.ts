import { setTimeout as sleep } from "node:timers/promises";
import type { PoolConnection } from "mysql2/promise";
import { withConnection } from "../../db/driver/plain-mysql";
import { MEGABYTE } from "../../stock/limits";
import { Batcher } from "../../util/batcher";
import type { Operation } from "../protocol/wire";
import { measureCached, selectCached } from "../records";
import { RETRY_PAUSE_MS, type Stores } from "../shard";

const MAX_CALLS = 1_000;
/** All the calls that may wait in a server can hold this much each. */
const SMALL_BYTES = 2_000;
/** Of larger records: in one read, and in all the calls that have not been answered yet. */
const [MAX_BYTES_READ, MAX_BYTES_HELD] = [MEGABYTE, 8 * MEGABYTE];
const WAIT_FOR_ROOM_MS = 20;

interface LookUp {
  operation: Operation;
  /** The records that Lua asked for. */
  fields: string[];
  /** Where the shard's checkpoint is known to have come to. */
  position: number;
  /** Of those records, once measured. */
  bytes?: number;
  resume(): void;
  isAwaited(): boolean;
}

/** Read-through: gives operations the records that Redis may have forgotten. All shards share each round trip. */
export class LookUps {
  private readonly batcher = new Batcher<LookUp>(
    (batch) => this.serve(batch),
    () => MAX_CALLS,
    (item) => item.isAwaited(),
  );
  private holders: LookUp[] = [];

  constructor(private readonly stores: Pick<Stores, "pool" | "counters" | "failures">) {}

  add(item: LookUp): void {
    this.batcher.add(item);
  }

  private async serve(batch: LookUp[]): Promise<void> {
    this.stores.counters.lookUps += 1;
    let served = batch;
    const serving = withConnection(this.stores.pool, async (connection) => {
      await measure(connection, batch);
      served = this.makeRoom(batch);
      await lookUp(connection, served);
    });
    // Back to Lua even if MySQL is away: the SKU may have sold out meanwhile.
    await serving.catch((error: unknown) => {
      this.stores.failures.add("look_up", error);
      return sleep(RETRY_PAUSE_MS);
    });
    for (const { resume } of served) resume();
  }

  /** Gives those that there is room for. The others ask again shortly. */
  private makeRoom(batch: LookUp[]): LookUp[] {
    this.holders = this.holders.filter((item) => item.isAwaited());
    const held = this.holders.reduce((sum, { bytes = 0 }) => sum + bytes, 0);
    let room = Math.min(MAX_BYTES_READ, MAX_BYTES_HELD - held);
    const [served, waiting]: [LookUp[], LookUp[]] = [[], []];
    for (const item of batch) {
      const { bytes = 0, operation } = item;
      // One that holds records already must be able to finish.
      const mustWait = bytes > SMALL_BYTES && room <= 0 && !operation.stored;
      (mustWait ? waiting : served).push(item);
      if (mustWait || bytes <= SMALL_BYTES) continue;
      room -= bytes;
      this.holders.push(item);
    }
    if (waiting.length > 0) setTimeout(() => waiting.forEach(this.add, this), WAIT_FOR_ROOM_MS);
    return served;
  }
}

async function measure(connection: PoolConnection, batch: LookUp[]): Promise<void> {
  const unmeasured = batch.filter(({ bytes }) => bytes === undefined);
  const sizes = await measureCached(
    connection,
    unmeasured.flatMap(({ fields }) => fields),
  );
  for (const item of unmeasured) item.bytes = item.fields.reduce((sum, field) => sum + (sizes.get(field) ?? 0), 0);
}

async function lookUp(connection: PoolConnection, batch: LookUp[]): Promise<void> {
  // What an earlier round fetched is fetched again, so that one position dates it all.
  const fieldsOf = ({ operation, fields }: LookUp): string[] => [...Object.keys(operation.stored ?? {}), ...fields];
  const records = await selectCached(connection, batch.flatMap(fieldsOf));
  for (const item of batch) {
    const found = fieldsOf(item).map((field) => [field, records.has(field) && JSON.stringify(records.get(field))]);
    item.operation.stored = Object.fromEntries(found);
    item.operation.storedAt = item.position;
  }
}
