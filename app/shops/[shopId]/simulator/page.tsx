import { prefetch, shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { SimulatorScreen } from "@/components/simulator/simulator-screen";

export const generateMetadata = titled("simulator.title");

export default shopPage(({ run }) => ({ screen: <SimulatorScreen />, reads: [prefetch("runs", { run })] }));
