import { readRoute } from "@/app/_door/routes";
import { readSkuLedger } from "@/lib/services/history/read-sku-ledger";
import { SkuLedgerQuery } from "@/lib/stock/views/sku-history";

export const GET = readRoute(SkuLedgerQuery, readSkuLedger);
