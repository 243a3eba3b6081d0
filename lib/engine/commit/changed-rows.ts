import { getTableName } from "drizzle-orm";
import type { MySqlTable } from "drizzle-orm/mysql-core";
import { deliveries } from "../../db/schema/deliveries";
import { operations, orderChannels, orders } from "../../db/schema/orders";
import { saleBuyers } from "../../db/schema/sales";
import type { moveChanges } from "../../db/schema/shards";
import { buyerKey } from "../../stock/records/sale";
import type { Step } from "../protocol/log";
import type { Stamp } from "../records/kind";

/** For a shard that is being moved: the rows that steps write in the tables which have a `notedBy`. */
export class ChangedRows {
  readonly rows: typeof moveChanges.$inferSelect.rows = {};

  get hasAny(): boolean {
    return Object.keys(this.rows).length > 0;
  }

  add({ orderId, order, key, counts = [], deliveryId }: Step, { shopId, seq }: Stamp): void {
    const note = (table: MySqlTable, ...values: (string | number)[]): void => {
      this.rows[getTableName(table)] ??= [];
      this.rows[getTableName(table)]?.push([shopId, ...values]);
    };
    // A new order is found by its `seq`.
    if (orderId !== undefined && order && order.version > 1) note(orders, orderId);
    if (order?.version === 1 && order.channel !== null) note(orderChannels, order.channel, seq);
    if (key !== undefined) note(operations, key);
    if (deliveryId !== undefined) note(deliveries, deliveryId);
    for (const { sale, allowance } of counts) {
      if (allowance !== undefined) note(saleBuyers, sale, buyerKey(order?.buyer ?? ""));
    }
  }
}
