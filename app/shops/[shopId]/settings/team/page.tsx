import type { ReactNode } from "react";
import { z } from "zod";
import { Prefetched } from "@/app/_door/prefetched";
import { requireSeller, type ShopParams } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { TeamScreen } from "@/components/team/team-screen";
import { readTeam } from "@/lib/services/team/read-team";

export const generateMetadata = titled("team.title");

export default async function TeamPage({ params }: ShopParams): Promise<ReactNode> {
  const { shopId } = await params;
  await requireSeller(shopId);
  return (
    <Prefetched shopId={shopId} name="team" schema={z.object({})} service={readTeam}>
      <TeamScreen />
    </Prefetched>
  );
}
