import type { ReactNode } from "react";
import { requireSeller, type ShopParams } from "@/app/_door/seller";
import { FlashSaleHost } from "@/components/flash-sale/flash-sale-host";
import { Shell } from "@/components/shell/shell";
import { ShopProvider } from "@/components/shell/shop";
import { sharedContext } from "@/lib/services/context";
import { listMemberShops, toMemberShop } from "@/lib/services/shops/membership";
import { within } from "@/lib/util/within";

const SHOPS_WAIT_MS = 5_000;

export default async function ShopLayout({
  params,
  children,
}: ShopParams & { children: ReactNode }): Promise<ReactNode> {
  const seller = await requireSeller((await params).shopId);
  const shop = toMemberShop(seller);
  // While MySQL is away, the switcher has only this shop.
  const shops = (await within(SHOPS_WAIT_MS, listMemberShops(sharedContext(), seller.user))) ?? [shop];
  return (
    <ShopProvider key={shop.id} shop={shop}>
      <Shell user={seller.user} shops={shops}>
        <FlashSaleHost>{children}</FlashSaleHost>
      </Shell>
    </ShopProvider>
  );
}
