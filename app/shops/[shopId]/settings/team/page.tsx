import { prefetch, shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { TeamScreen } from "@/components/team/team-screen";

export const generateMetadata = titled("team.title");

export default shopPage(() => ({ screen: <TeamScreen />, reads: [prefetch("team", {})] }));
