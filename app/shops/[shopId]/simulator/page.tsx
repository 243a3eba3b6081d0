import type { ReactNode } from "react";
import { Prefetched } from "@/app/_door/prefetched";
import { requireSeller, type ShopPageProps } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { SimulatorScreen } from "@/components/simulator/simulator-screen";
import { RunsQuery, readRuns } from "@/lib/services/simulations/read-runs";

export const generateMetadata = titled("simulator.title");

export default async function SimulatorPage({ params, searchParams }: ShopPageProps): Promise<ReactNode> {
  const { shopId } = await params;
  await requireSeller(shopId);
  const run = (await searchParams).run?.toString();
  return (
    <Prefetched shopId={shopId} name="runs" params={{ run }} schema={RunsQuery} service={readRuns}>
      <SimulatorScreen />
    </Prefetched>
  );
}
