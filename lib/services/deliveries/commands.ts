import { z } from "zod";
import { ensureSuppliers } from "../../db/queries/suppliers";
import { Id } from "../../stock/commands";
import { CloseDelivery, Receipt, SendDelivery } from "../../stock/commands/deliveries";
import type { Delivery } from "../../stock/records/delivery";
import type { DeliveryResult } from "../../stock/results";
import { orUnavailable } from "../or-unavailable";
import { defineWrite } from "../use-case";

/** The supplier is made last, so that a refusal leaves none behind. A repeat makes it too. */
export const sendDelivery = defineWrite(
  { input: SendDelivery, key: "write" },
  async (context, caller, command): Promise<DeliveryResult> => {
    const sent = await context.engine.sendDelivery(caller, command);
    const { supplier } = command;
    if (!sent.ok || !supplier) return sent;
    return orUnavailable<{ delivery: Delivery; replayed: boolean }>(context, async () => {
      await ensureSuppliers(context.dbOf(caller.shop), caller.shop.id, [supplier]);
      return sent;
    });
  },
);

export const receiveDelivery = defineWrite(
  { input: z.strictObject({ deliveryId: Id, receipt: Receipt }), role: "staff", key: "write" },
  ({ engine }, caller, { deliveryId, receipt }): Promise<DeliveryResult> =>
    engine.receiveDelivery(caller, deliveryId, receipt),
);

export const closeDelivery = defineWrite(
  { input: CloseDelivery.extend({ deliveryId: Id }), role: "staff", key: "write" },
  ({ engine }, caller, { deliveryId, missing }): Promise<DeliveryResult> =>
    engine.closeDelivery(caller, deliveryId, { missing }),
);
