import { prefetch, shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { PaceScreen } from "@/components/overview/pace-screen";

export const generateMetadata = titled("overview.pace.title");

export default shopPage(({ ranking, cursor }) => ({
  screen: <PaceScreen />,
  reads: [prefetch("pace", { ranking, cursor })],
}));
