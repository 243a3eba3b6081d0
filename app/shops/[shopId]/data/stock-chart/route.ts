import { readRoute } from "@/app/_door/routes";
import { readStockChart } from "@/lib/services/read-stock-chart";
import { StockChartQuery } from "@/lib/stock/sku-history";

export const GET = readRoute(StockChartQuery, readStockChart);
