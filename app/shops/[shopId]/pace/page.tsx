import type { ReactNode } from "react";
import { Prefetched } from "@/app/_door/prefetched";
import { pageQuery } from "@/app/_door/query";
import { requireSeller, type ShopPageProps } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { PaceScreen } from "@/components/overview/pace-screen";
import { listPace, PaceQuery } from "@/lib/services/overview/read-sold";

export const generateMetadata = titled("overview.pace.title");

export default async function PacePage(props: ShopPageProps): Promise<ReactNode> {
  const { shopId } = await props.params;
  await requireSeller(shopId);
  const { ranking, cursor } = await pageQuery(props);
  return (
    <Prefetched shopId={shopId} name="pace" params={{ ranking, cursor }} schema={PaceQuery} service={listPace}>
      <PaceScreen />
    </Prefetched>
  );
}
