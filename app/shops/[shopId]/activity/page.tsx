import type { ReactNode } from "react";
import { Prefetched } from "@/app/_door/prefetched";
import { pageQuery } from "@/app/_door/query";
import { requireSeller, type ShopPageProps } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { ActivityScreen } from "@/components/activity/activity-screen";
import { readActivity } from "@/lib/services/history/read-activity";
import { ActivityQuery } from "@/lib/stock/views/activity";

export const generateMetadata = titled("activity.title");

export default async function ActivityPage(props: ShopPageProps): Promise<ReactNode> {
  const { shopId } = await props.params;
  await requireSeller(shopId);
  const query = await pageQuery(props);
  return (
    <Prefetched shopId={shopId} name="activity" params={query} schema={ActivityQuery} service={readActivity}>
      <ActivityScreen />
    </Prefetched>
  );
}
