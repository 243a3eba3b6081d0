import type { ReactNode } from "react";
import { requireSeller, type ShopParams } from "@/app/_door/seller";
import { FlashSaleHost } from "@/components/flash-sale/flash-sale-host";
import { CopyBanner } from "@/components/live/copy-banner";
import { LocationsProvider } from "@/components/locations/use-locations";
import { menuFor } from "@/components/shell/menu";
import { Shell } from "@/components/shell/shell";
import { ShopProvider } from "@/components/shell/shop";
import { sharedContext } from "@/lib/services/context";
import { viewLiveness } from "@/lib/services/live/liveness";
import { listLocations } from "@/lib/services/locations/list-locations";
import { findFeatures } from "@/lib/services/shops/features";
import { listMemberShops, toMemberShop } from "@/lib/services/shops/membership";
import { nameMembers } from "@/lib/services/team/read-team";
import { FIRST_LOCATIONS } from "@/lib/stock/records/location";
import { within } from "@/lib/util/within";

const MYSQL_WAIT_MS = 5_000;

export default async function ShopLayout({
  params,
  children,
}: ShopParams & { children: ReactNode }): Promise<ReactNode> {
  const seller = await requireSeller((await params).shopId);
  const shop = toMemberShop(seller);
  // While MySQL is away, the switcher has only this shop, and people go by their emails.
  const [shops = [shop], names = {}, locations, features, liveness] = await Promise.all([
    within(MYSQL_WAIT_MS, listMemberShops(sharedContext(), seller.user)),
    within(MYSQL_WAIT_MS, nameMembers(sharedContext(), shop.id)),
    listLocations(sharedContext(), seller),
    within(MYSQL_WAIT_MS, findFeatures(sharedContext(), shop.id)),
    within(MYSQL_WAIT_MS, viewLiveness(sharedContext(), seller)),
  ]);
  return (
    <ShopProvider key={shop.id} shop={shop} names={names}>
      <LocationsProvider first={locations.ok ? locations.list : FIRST_LOCATIONS}>
        <Shell user={seller.user} shops={shops} menu={menuFor(shop.role, features)}>
          {liveness?.ok && liveness.origin && <CopyBanner first={liveness} />}
          <FlashSaleHost>{children}</FlashSaleHost>
        </Shell>
      </LocationsProvider>
    </ShopProvider>
  );
}
