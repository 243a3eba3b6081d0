import { z } from "zod";
import { parseJson } from "../api/parse";
import { problemOf } from "../api/problems";
import type { Caller } from "../engine/types";
import { changeStock } from "../services/catalogue/commands";
import type { Context } from "../services/context";
import { closeDelivery, receiveDelivery, sendDelivery } from "../services/deliveries/commands";
import { moveStock } from "../services/locations/commands";
import { amendOrder, cancelOrder, payOrder, placeOrder, returnOrder, shipOrder } from "../services/orders/commands";
import { Amendment, ChangeStock, Id, MoveStock, OrderPart, PlaceOrder, Return, Shipment } from "../stock/commands";
import { CloseDelivery, Receipt, SendDelivery } from "../stock/commands/deliveries";
import { MAX_JSON_BYTES } from "../stock/limits";
import { type DeliveryResult, type OrderResult, type Result, type SkusResult, tooLarge } from "../stock/results";

const envelope = { messageId: Id, shopId: Id };

const Command = z.discriminatedUnion("type", [
  z.strictObject({ ...envelope, type: z.literal("place"), order: PlaceOrder }),
  z.strictObject({ ...envelope, type: z.literal("pay"), orderId: Id }),
  z.strictObject({ ...envelope, type: z.literal("amend"), orderId: Id, amendment: Amendment }),
  z.strictObject({ ...envelope, type: z.literal("cancel"), orderId: Id, part: OrderPart.optional() }),
  z.strictObject({ ...envelope, type: z.literal("ship"), orderId: Id, shipment: Shipment }),
  z.strictObject({ ...envelope, type: z.literal("return"), orderId: Id, part: Return }),
  z.strictObject({ ...envelope, type: z.literal("change"), change: ChangeStock }),
  z.strictObject({ ...envelope, type: z.literal("move"), move: MoveStock }),
  z.strictObject({ ...envelope, type: z.literal("send"), delivery: SendDelivery }),
  z.strictObject({ ...envelope, type: z.literal("receive"), deliveryId: Id, receipt: Receipt }),
  CloseDelivery.extend({ ...envelope, type: z.literal("close"), deliveryId: Id }),
]);
export type Command = z.output<typeof Command>;
export type CommandResult = OrderResult | DeliveryResult | SkusResult;

export function parseCommand(bytes: Buffer): Result<{ value: Command }> {
  return bytes.length > MAX_JSON_BYTES ? tooLarge(MAX_JSON_BYTES) : parseJson(Command, bytes);
}

/** What the command is about. A stock change or a move has no one subject. */
export function subjectOf(command: Command): { orderId: string } | { deliveryId: string } | undefined {
  if (command.type === "change" || command.type === "move") return undefined;
  if (command.type === "place") return { orderId: command.order.id };
  if (command.type === "send") return { deliveryId: command.delivery.id };
  return "orderId" in command ? { orderId: command.orderId } : { deliveryId: command.deliveryId };
}

export function runCommand(context: Context, caller: Caller, command: Command): Promise<CommandResult> {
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
    case "change":
      return changeStock(context, caller, command.change);
    case "move":
      return moveStock(context, caller, command.move);
    case "send":
      return sendDelivery(context, caller, command.delivery);
    case "receive":
      return receiveDelivery(context, caller, command);
    case "close":
      return closeDelivery(context, caller, command);
  }
}

export function resultMessage(command: Command, result: CommandResult): Buffer {
  const { messageId, type, shopId } = command;
  const outcome = result.ok ? result : { ok: false, problem: problemOf(result) };
  return Buffer.from(JSON.stringify({ messageId, type, shopId, ...subjectOf(command), ...outcome }));
}
