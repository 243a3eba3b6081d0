import { shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { ImportScreen } from "@/components/files/import-screen";

export const generateMetadata = titled("files.title");

export default shopPage(() => ({ role: "staff", screen: <ImportScreen /> }));
