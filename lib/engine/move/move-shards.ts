import { format } from "mysql2/promise";
import { run } from "../../db/driver/plain-mysql";
import { readCopies } from "../../db/placement/owners";
import { MOVE_NOTICE_MS, type Placement } from "../../db/placement/placement";
import type { Site } from "../../db/placement/site";
import { shardKeys } from "../protocol/keys";
import type { Shards } from "../shards";
import { clearShard } from "./clear";
import { type End, withMoveLock } from "./locks";
import type { Report } from "./progress";
import { ShardMove } from "./shard-move";

/** For clocks that do not run quite alike. */
const NOTICE_MARGIN_MS = 100;

export interface MoveRequest {
  shards: number[];
  target: Site;
  report: Report;
  onMoved(moved: MovedShard): void;
}

export interface MovedShard {
  shard: number;
  from: string;
  rows: number;
  /** How long orders waited. */
  pauseMs: number;
}

/** Brings the shards to the target, and deletes them everywhere else. Gives the databases that could not be asked. */
export async function moveShards(shards: Shards, request: MoveRequest): Promise<Site[]> {
  const { placement } = shards.shared;
  const { target } = request;
  const others = placement.sites.filter((site) => site !== target);
  await withMoveLock(target, async (into) => {
    // Moving a shard to where it is calls off a move that was cut short.
    await announce(into, request.shards, null);
    for (const site of others.filter((other) => ownedBy(placement, other, request).length > 0)) {
      await withMoveLock(site, (source) => moveFrom(shards, source, into, request));
    }
  });
  const reachable = others.filter(({ fault, isSilent }) => !fault && !isSilent);
  for (const site of reachable) {
    const copies = (await readCopies(site.control)).filter((shard) => request.shards.includes(shard));
    if (copies.length > 0)
      await withMoveLock(site, (end) => clearLeftovers(placement, end, { ...request, shards: copies }));
  }
  return others.filter((site) => !reachable.includes(site));
}

function ownedBy(placement: Placement, site: Site, { shards }: MoveRequest): number[] {
  return shards.filter((shard) => placement.siteOf(shard) === site);
}

async function moveFrom(shards: Shards, source: End, target: End, request: MoveRequest): Promise<void> {
  const { placement, redis } = shards.shared;
  const { keyspace } = shards.storesOf(source.site);
  await keyspace.refresh(source.connection);
  await placement.look(source.site);
  const leaving = ownedBy(placement, source.site, request);
  await announce(source, leaving, target.site.name);
  const noticeEndsMs = performance.now() + MOVE_NOTICE_MS + NOTICE_MARGIN_MS;

  for (const shard of leaving) {
    const dropKeys = (): Promise<unknown> => redis.unlink(shardKeys(keyspace.prefix, shard));
    const move = new ShardMove({ shard, source, target, noticeEndsMs, dropKeys, report: request.report });
    const stoppedMs = await move.run();
    if (!(await placement.follow(shard, source.site))) {
      throw new Error(`Database ${target.site.name} has not yet taken over shard ${shard}.`);
    }
    // Loads Redis, if no server has yet.
    if (move.isInUse) await shards.get(shard).flusher.next();
    const pauseMs = Math.round(performance.now() - stoppedMs);
    request.onMoved({ shard, from: source.site.name, rows: move.rowCount, pauseMs });
  }
}

async function announce({ site, connection }: End, shards: number[], to: string | null): Promise<void> {
  const update = "UPDATE shard_owners SET moving_to = ? WHERE shard IN (?) AND database_name = ?";
  if (shards.length > 0) await run(connection, [format(update, [to, shards, site.name])]);
}

async function clearLeftovers(placement: Placement, end: End, request: MoveRequest): Promise<void> {
  const { target, shards, report } = request;
  // With both locks, no earlier mover can still be about to hand a shard to this database.
  await withMoveLock(target, async () => {
    await placement.look(target);
    const stray = shards.find((shard) => placement.siteOf(shard) !== target || !placement.placeOf(shard).isClaimed);
    if (stray !== undefined) throw new Error(`Another move has taken shard ${stray} elsewhere meanwhile.`);
    await run(end.connection, [`UPDATE shard_owners SET arrival = NULL WHERE shard IN (${shards})`]);
  });
  for (const shard of shards) await clearShard(end, shard, report);
}
