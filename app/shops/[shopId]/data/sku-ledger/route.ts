import { readRoute } from "@/app/_door/routes";
import { readSkuLedger } from "@/lib/services/read-sku-ledger";
import { SkuLedgerQuery } from "@/lib/stock/sku-history";

export const GET = readRoute(SkuLedgerQuery, readSkuLedger);
