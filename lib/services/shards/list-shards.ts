import { readCopies } from "../../db/placement/owners";
import { isSellersShop, SHOP_FIELDS, type Shop } from "../../db/queries/shops";
import { shopDirectory } from "../../db/schema/shops";
import { HEALTH_CAUSES } from "../../stock/installation/health";
import { ALL_SHARDS, type DatabaseView } from "../../stock/installation/shards";
import { within } from "../../util/within";
import type { Context } from "../context";
import { checkInstallation } from "./check-installation";

const WAIT_MS = 2_000;

export interface ShardList {
  databases: (DatabaseView & {
    detail: string | null;
    /** The shards that it has rows of and does not own: they are being moved, or a move was cut short. */
    copies: number[];
  })[];
  shards: { shard: number; database: string; movingTo: string | null; shops: { id: string; name: string }[] }[];
}

export function listShops({ home }: Context): Promise<Shop[]> {
  return home.select(SHOP_FIELDS).from(shopDirectory).where(isSellersShop()).orderBy(shopDirectory.id);
}

export async function listShards(context: Context): Promise<ShardList> {
  const { placement } = context;
  const all = await listShops(context);
  const databases = (await checkInstallation(context)).databases.map(async ({ name, shards, cause }) => {
    const site = placement.site(name);
    const copies = (!site.fault && (await within(WAIT_MS, readCopies(site.control)))) || [];
    return { name, shards, cause, detail: site.fault?.detail ?? (cause && HEALTH_CAUSES[cause]), copies };
  });
  return {
    databases: await Promise.all(databases),
    shards: ALL_SHARDS.map((shard) => {
      const { database, movingTo } = placement.placeOf(shard);
      const own = all.filter((shop) => shop.shard === shard).map(({ id, name }) => ({ id: `${id}`, name }));
      return { shard, database, movingTo, shops: own };
    }),
  };
}
