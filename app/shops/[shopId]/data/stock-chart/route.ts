import { readRoute } from "@/app/_door/routes";
import { readStockChart } from "@/lib/services/history/read-stock-chart";
import { StockChartQuery } from "@/lib/stock/views/sku-history";

export const GET = readRoute(StockChartQuery, readStockChart);
