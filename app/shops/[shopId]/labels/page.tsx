import { shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { LabelsScreen } from "@/components/labels/labels-screen";

export const generateMetadata = titled("labels.title");

export default shopPage(() => ({ screen: <LabelsScreen /> }));
