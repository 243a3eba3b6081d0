import { z } from "zod";
import type { Caller } from "../../engine/types";
import { Id } from "../../stock/commands";
import { CloseDelivery, DeliveryAmendment, SendDelivery } from "../../stock/commands/deliveries";
import type { DeliveryWithReceipts } from "../../stock/records/delivery";
import type { DeliveryResult } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { defineWrite } from "../use-case";
import { readDelivery } from "./read-deliveries";
import { adoptSupplier } from "./suppliers";

export type DeliveryAnswer = Promise<DeliveryResult<DeliveryWithReceipts>>;

export const DELIVERY_WRITE = { role: "staff", key: "write" } as const;

/** Adds the receipts, which the engine's answer lacks. */
export async function withReceipts(context: Context, caller: Caller, result: DeliveryResult): DeliveryAnswer {
  if (!result.ok) return result;
  const read = await readDelivery(context, caller, { deliveryId: result.delivery.id });
  return read.ok ? { ...result, delivery: read.delivery } : read;
}

/** The supplier comes last, so that a refusal leaves none behind. A repeat finishes that too. */
async function withSupplier(context: Context, caller: Caller, result: DeliveryResult): DeliveryAnswer {
  if (!result.ok) return result;
  const adopted = await orUnavailable(context, () =>
    adoptSupplier(context.dbOf(caller.shop), caller.shop.id, result.delivery),
  );
  return adopted.ok ? withReceipts(context, caller, result) : adopted;
}

export const sendDelivery = defineWrite(
  { input: SendDelivery, key: "write" },
  async (context, caller, command): DeliveryAnswer =>
    withSupplier(context, caller, await context.engine.sendDelivery(caller, command)),
);

export const amendDelivery = defineWrite(
  { input: z.strictObject({ deliveryId: Id, amendment: DeliveryAmendment }), ...DELIVERY_WRITE },
  async (context, caller, { deliveryId, amendment }): DeliveryAnswer => {
    const amended = await context.engine.amendDelivery(caller, deliveryId, amendment);
    return (amendment.lines ? withSupplier : withReceipts)(context, caller, amended);
  },
);

export const closeDelivery = defineWrite(
  { input: CloseDelivery.extend({ deliveryId: Id }), ...DELIVERY_WRITE },
  async (context, caller, { deliveryId, missing }): DeliveryAnswer =>
    withReceipts(context, caller, await context.engine.closeDelivery(caller, deliveryId, { missing })),
);
