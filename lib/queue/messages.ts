import { z } from "zod";
import { parseJson } from "../api/parse";
import { problemOf } from "../api/problems";
import type { Caller } from "../engine/types";
import type { Context } from "../services/context";
import { amendOrder, cancelOrder, payOrder, placeOrder, returnOrder, shipOrder } from "../services/orders/commands";
import { Amendment, Id, OrderPart, PlaceOrder, Return, Shipment } from "../stock/commands";
import { MAX_JSON_BYTES } from "../stock/limits";
import { type OrderResult, type Result, tooLarge } from "../stock/results";

const envelope = { messageId: Id, shopId: Id };

const Command = z.discriminatedUnion("type", [
  z.strictObject({ ...envelope, type: z.literal("place"), order: PlaceOrder }),
  z.strictObject({ ...envelope, type: z.literal("pay"), orderId: Id }),
  z.strictObject({ ...envelope, type: z.literal("amend"), orderId: Id, amendment: Amendment }),
  z.strictObject({ ...envelope, type: z.literal("cancel"), orderId: Id, part: OrderPart.optional() }),
  z.strictObject({ ...envelope, type: z.literal("ship"), orderId: Id, shipment: Shipment }),
  z.strictObject({ ...envelope, type: z.literal("return"), orderId: Id, part: Return }),
]);
export type Command = z.output<typeof Command>;

export function parseCommand(bytes: Buffer): Result<{ value: Command }> {
  return bytes.length > MAX_JSON_BYTES ? tooLarge(MAX_JSON_BYTES) : parseJson(Command, bytes);
}

export function orderIdOf(command: Command): string {
  return command.type === "place" ? command.order.id : command.orderId;
}

export function runCommand(context: Context, caller: Caller, command: Command): Promise<OrderResult> {
  switch (command.type) {
    case "place":
      return placeOrder(context, caller, command.order);
    case "pay":
      return payOrder(context, caller, command);
    case "amend":
      return amendOrder(context, caller, command);
    case "cancel":
      return cancelOrder(context, caller, command);
    case "ship":
      return shipOrder(context, caller, command);
    case "return":
      return returnOrder(context, caller, command);
  }
}

export function resultMessage(command: Command, result: OrderResult): Buffer {
  const { messageId, type, shopId } = command;
  const outcome = result.ok
    ? { ok: true, replayed: result.replayed, order: result.order }
    : { ok: false, problem: problemOf(result) };
  return Buffer.from(JSON.stringify({ messageId, type, shopId, orderId: orderIdOf(command), ...outcome }));
}
