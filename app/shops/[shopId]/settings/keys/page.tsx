import type { ReactNode } from "react";
import { z } from "zod";
import { Prefetched } from "@/app/_door/prefetched";
import { requireSeller, type ShopParams } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { KeysScreen } from "@/components/keys/keys-screen";
import { listKeys } from "@/lib/services/keys/list-keys";

export const generateMetadata = titled("keys.title");

export default async function KeysPage({ params }: ShopParams): Promise<ReactNode> {
  const { shopId } = await params;
  await requireSeller(shopId, "owner");
  return (
    <Prefetched shopId={shopId} name="keys" schema={z.object({})} service={listKeys}>
      <KeysScreen />
    </Prefetched>
  );
}
