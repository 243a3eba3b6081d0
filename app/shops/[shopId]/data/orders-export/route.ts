import { getTranslations } from "next-intl/server";
import { downloadRoute } from "@/app/_door/download";
import { exportOrders, type OrdersWording } from "@/lib/services/orders/export-orders";
import { OfFormat } from "@/lib/stock/imports";
import { OrdersQuery } from "@/lib/stock/views/orders";

export const GET = downloadRoute(OrdersQuery.extend(OfFormat.shape), async (context, seller, query) => {
  const t = await getTranslations("orders");
  const wording: OrdersWording = { header: (name) => t(`columns.${name}`), status: (status) => t(`status.${status}`) };
  return exportOrders(context, seller, { ...query, wording });
});
