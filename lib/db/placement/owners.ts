// What one database says of who owns the shards.
import { and, eq, lt, sql } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import { installation } from "../schema/installation";
import { checkpoints, shardOwners } from "../schema/shards";

export type Owner = Omit<typeof shardOwners.$inferSelect, "arrival" | "hasCopy">;
export type Identity = Pick<typeof installation.$inferSelect, "id" | "database">;

/** The database that was asked does not own the shard, and has written nothing. */
export class NotOwner extends Error {
  constructor(shard: number | number[]) {
    super(`The database does not own shard ${shard}.`);
  }
}

const { shard, database, epoch, movingTo } = shardOwners;

/** Each row also says whose database this is, since an address can come to lead elsewhere. */
export function readOwners(db: MySql2Database): Promise<{ owner: Owner; identity: Identity }[]> {
  const identity = { id: installation.id, database: installation.database };
  return db.select({ owner: { shard, database, epoch, movingTo }, identity }).from(installation).crossJoin(shardOwners);
}

/** Keeps the shard in this database until the transaction ends. Orders do not wait for that lock. */
export async function requireOwner(tx: MySql2Database, name: string, number: number): Promise<void> {
  const [rows] = await tx.execute(
    sql`SELECT ${database} FROM ${shardOwners} WHERE shard = ${number} LOCK IN SHARE MODE`,
  );
  if (`${(rows as unknown as { database_name: Buffer }[])[0]?.database_name}` !== name) throw new NotOwner(number);
}

/**
 * The second half of a hand-over, which anyone who has seen the first may do, any number of times. It does nothing
 * unless the mover has left this very epoch's checkpoint here, which it does once all the rows are in. Says whether the
 * database now owns the shard in that epoch.
 */
export function claimShard(db: MySql2Database, owner: Omit<Owner, "movingTo">): Promise<boolean> {
  return db.transaction(async (tx) => {
    const [row] = await tx.select().from(shardOwners).where(eq(shard, owner.shard)).for("update");
    if (row?.arrival?.epoch !== owner.epoch) return row?.epoch === owner.epoch;
    await tx.insert(checkpoints).values(row.arrival.checkpoint);
    await tx
      .update(shardOwners)
      .set({ ...owner, movingTo: null, arrival: null, hasCopy: false })
      .where(eq(shard, owner.shard));
    return true;
  });
}

/** Tells a database of a later owner. One that was put back from before the move thereby stops taking itself for it. */
export function recordOwner(db: MySql2Database, owner: Omit<Owner, "movingTo">, wasOwner: boolean): Promise<void> {
  return db.transaction(
    async (tx) => {
      const [{ affectedRows }] = await tx
        .update(shardOwners)
        .set({ ...owner, movingTo: null })
        .where(and(eq(shard, owner.shard), lt(epoch, owner.epoch)));
      if (affectedRows === 0 || !wasOwner) return;
      await tx.delete(checkpoints).where(eq(checkpoints.shard, owner.shard));
      await tx.update(shardOwners).set({ hasCopy: true }).where(eq(shard, owner.shard));
    },
    { isolationLevel: "read committed" },
  );
}

export async function readCopies(db: MySql2Database): Promise<number[]> {
  const rows = await db.select({ shard }).from(shardOwners).where(eq(shardOwners.hasCopy, true)).orderBy(shard);
  return rows.map((row) => row.shard);
}
