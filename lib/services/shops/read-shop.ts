import { findCurrency } from "../../db/queries/shops";
import type { ActorNames, Feature, MemberShop, Role, User } from "../../stock/access/membership";
import type { StoreHealth } from "../../stock/installation/health";
import type { LivenessView } from "../../stock/installation/liveness";
import { HOME } from "../../stock/installation/shards";
import { FIRST_LOCATIONS, type StoredLocation } from "../../stock/records/location";
import type { Result } from "../../stock/results";
import { within } from "../../util/within";
import { viewLiveness } from "../live/liveness";
import { listLocations } from "../locations/list-locations";
import { nameMembers } from "../team/read-team";
import { defineRead, NO_INPUT } from "../use-case";
import { isEmptyShop } from "./delete-shop";
import { findFeatures } from "./features";
import { listMemberShops, type Seller, toMemberShop } from "./membership";

const MYSQL_WAIT_MS = 5_000;

interface Shell {
  user: User;
  shop: MemberShop;
  shops: MemberShop[];
  names: ActorNames;
  locations: StoredLocation[];
  features: Feature[] | undefined;
  liveness: LivenessView | undefined;
}

/** What surrounds every page. While MySQL is away, the switcher has only this shop, and people go by their emails. */
export const readShell = defineRead(
  { input: NO_INPUT, role: "viewer", ownDeadline: true },
  async (context, seller: Seller): Promise<Result<Shell>> => {
    const { placement } = context;
    const [shop, waitMs] = [toMemberShop(seller), placement.isGivenUp(placement.home) ? 0 : MYSQL_WAIT_MS];
    const [shops = [shop], names = {}, listed, features, viewed] = await Promise.all([
      within(waitMs, listMemberShops(context, seller.user)),
      within(waitMs, nameMembers(context, shop.id)),
      listLocations(context, seller),
      within(waitMs, findFeatures(context, seller.shop)),
      within(waitMs, viewLiveness(context, seller)),
    ]);
    const [locations, liveness] = [listed.ok ? listed.list : FIRST_LOCATIONS, viewed?.ok ? viewed : undefined];
    return { ok: true, user: seller.user, shop, shops, names, locations, features, liveness };
  },
);

interface ShopHealth extends StoreHealth {
  role: Role;
  /** Only where the shop lives in another database, and so goes on selling. */
  isHomeAway: boolean;
}

export const readHealth = defineRead(
  { input: NO_INPUT, role: "viewer", ownDeadline: true },
  async ({ engine, placement }, { role, shop }: Seller): Promise<Result<ShopHealth>> => {
    const { name } = placement.siteOf(shop.shard);
    const [own, home] = await Promise.all([engine.health(name), name === HOME ? undefined : engine.health()]);
    return { ok: true, role, ...own, isHomeAway: home?.mysqlMs === null };
  },
);

export const readShopSettings = defineRead(
  { input: NO_INPUT, role: "viewer" },
  async (
    context,
    { user, shop, role }: Seller,
  ): Promise<Result<{ email: string; shops: MemberShop[]; deletable: boolean; currency: string }>> => ({
    ok: true,
    email: user.email,
    shops: await listMemberShops(context, user),
    deletable: role === "owner" && (await isEmptyShop(context.dbOf(shop), shop.id)),
    currency: await findCurrency(context.dbOf(shop), shop.id),
  }),
);
