import { ensureSuppliers } from "../../db/queries/suppliers";
import type { Caller } from "../../engine/types";
import type { CloseDelivery, Receipt, SendDelivery } from "../../stock/commands/deliveries";
import type { Delivery } from "../../stock/records/delivery";
import type { DeliveryResult } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";

/** The supplier is made last, so that a refusal leaves none behind. A repeat makes it too. */
export async function sendDelivery(context: Context, caller: Caller, command: SendDelivery): Promise<DeliveryResult> {
  const sent = await context.engine.sendDelivery(caller, command);
  const { supplier } = command;
  if (!sent.ok || !supplier) return sent;
  return orUnavailable<{ delivery: Delivery; replayed: boolean }>(context, async () => {
    await ensureSuppliers(context.db, caller.shop.id, [supplier]);
    return sent;
  });
}

export function receiveDelivery(
  { engine }: Context,
  caller: Caller,
  { deliveryId, receipt }: { deliveryId: string; receipt: Receipt },
): Promise<DeliveryResult> {
  return engine.receiveDelivery(caller, deliveryId, receipt);
}

export function closeDelivery(
  { engine }: Context,
  caller: Caller,
  { deliveryId, missing }: { deliveryId: string } & CloseDelivery,
): Promise<DeliveryResult> {
  return engine.closeDelivery(caller, deliveryId, { missing });
}
