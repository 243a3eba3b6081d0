import type { ReactNode } from "react";
import { z } from "zod";
import { Prefetched } from "@/app/_door/prefetched";
import { requireSeller, type ShopParams } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { OverviewScreen } from "@/components/overview/overview-screen";
import { readOverview } from "@/lib/services/overview/read-overview";

export const generateMetadata = titled("overview.title");

export default async function OverviewPage({ params }: ShopParams): Promise<ReactNode> {
  const { shopId } = await params;
  await requireSeller(shopId);
  return (
    <Prefetched shopId={shopId} name="overview" schema={z.object({})} service={readOverview}>
      <OverviewScreen />
    </Prefetched>
  );
}
