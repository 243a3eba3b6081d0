import { readRoute } from "@/app/_door/routes";
import { readSkuDetail } from "@/lib/services/read-sku-detail";
import { OfSku } from "@/lib/stock/sku-history";

export const GET = readRoute(OfSku, readSkuDetail);
