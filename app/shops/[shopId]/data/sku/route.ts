import { readRoute } from "@/app/_door/routes";
import { readSkuDetail } from "@/lib/services/catalogue/read-sku-detail";
import { OfSku } from "@/lib/stock/views/sku-history";

export const GET = readRoute(OfSku, readSkuDetail);
