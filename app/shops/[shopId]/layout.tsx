import { NextIntlClientProvider } from "next-intl";
import { getMessages } from "next-intl/server";
import type { ReactNode } from "react";
import { readForPage, type ShopParams } from "@/app/_server/shop-page";
import { FlashSaleHost } from "@/components/flash-sale/flash-sale-host";
import { CopyBanner } from "@/components/live/copy-banner";
import { LocationsProvider } from "@/components/locations/use-locations";
import { menuFor } from "@/components/shell/menu";
import { Shell } from "@/components/shell/shell";
import { ShopProvider } from "@/components/shell/shop";

export default async function ShopLayout({
  params,
  children,
}: ShopParams & { children: ReactNode }): Promise<ReactNode> {
  const { user, shop, shops, names, locations, features, liveness } = await readForPage((await params).shopId, "shell");
  return (
    <NextIntlClientProvider messages={await getMessages()}>
      <ShopProvider key={shop.id} shop={shop} names={names}>
        <LocationsProvider first={locations}>
          <Shell user={user} shops={shops} menu={menuFor(shop.role, features)}>
            {liveness?.origin && <CopyBanner first={liveness} />}
            <FlashSaleHost>{children}</FlashSaleHost>
          </Shell>
        </LocationsProvider>
      </ShopProvider>
    </NextIntlClientProvider>
  );
}
