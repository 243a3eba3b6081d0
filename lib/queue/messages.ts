import { z } from "zod";
import { parseJson } from "../api/parse";
import { problemOf } from "../api/problems";
import type { Caller } from "../engine/types";
import { changeStock } from "../services/catalogue/commands";
import type { Context } from "../services/context";
import { amendDelivery, closeDelivery, sendDelivery } from "../services/deliveries/commands";
import { correctReceipt, receiveDelivery } from "../services/deliveries/receipts";
import { moveStock } from "../services/locations/commands";
import { amendOrder, cancelOrder, payOrder, placeOrder, returnOrder, shipOrder } from "../services/orders/commands";
import { undoReturn, undoShipment } from "../services/undo/order-steps";
import { undoChange } from "../services/undo/undo-change";
import type { Work } from "../services/use-case";
import { Id } from "../stock/commands";
import { CloseDelivery } from "../stock/commands/deliveries";
import { MAX_JSON_BYTES } from "../stock/limits";
import {
  type DeliveryResult,
  type OrderResult,
  type Result,
  type SkusResult,
  tooLarge,
  UNAVAILABLE,
} from "../stock/results";

interface Message<Shape extends z.ZodRawShape> {
  schema: z.ZodObject<Shape, z.core.$strict>;
  run: Work<Caller, z.output<z.ZodObject<Shape>>, Promise<CommandResult>>;
}

function envelope<Type extends string>(
  type: Type,
): { messageId: typeof Id; shopId: typeof Id; type: z.ZodLiteral<Type> } {
  return { messageId: Id, shopId: Id, type: z.literal(type) };
}

function message<Shape extends z.ZodRawShape>(shape: Shape, run: NoInfer<Message<Shape>["run"]>): Message<Shape> {
  return { schema: z.strictObject(shape), run };
}

// A command's stored digest depends on the order of its fields.
const MESSAGES = [
  message({ ...envelope("place"), order: placeOrder.input }, (context, caller, { order }) =>
    placeOrder(context, caller, order),
  ),
  message({ ...envelope("pay"), orderId: Id }, payOrder),
  message({ ...envelope("amend"), ...amendOrder.input.shape }, amendOrder),
  message({ ...envelope("cancel"), ...cancelOrder.input.partial({ part: true }).shape }, cancelOrder),
  message({ ...envelope("ship"), ...shipOrder.input.shape }, shipOrder),
  message({ ...envelope("return"), ...returnOrder.input.shape }, returnOrder),
  message({ ...envelope("change"), change: changeStock.input }, (context, caller, { change }) =>
    changeStock(context, caller, change),
  ),
  message({ ...envelope("move"), move: moveStock.input }, (context, caller, { move }) =>
    moveStock(context, caller, move),
  ),
  message({ ...envelope("send"), delivery: sendDelivery.input }, (context, caller, { delivery }) =>
    sendDelivery(context, caller, delivery),
  ),
  message({ ...envelope("receive"), ...receiveDelivery.input.shape }, receiveDelivery),
  message({ ...CloseDelivery.shape, ...envelope("close"), deliveryId: Id }, closeDelivery),
  message({ ...envelope("amend_delivery"), ...amendDelivery.input.shape }, amendDelivery),
  message({ ...envelope("correct"), ...correctReceipt.input.shape }, correctReceipt),
  message({ ...envelope("undo_shipment"), ...undoShipment.input.shape }, undoShipment),
  message({ ...envelope("undo_return"), ...undoReturn.input.shape }, undoReturn),
  message({ ...envelope("undo"), ...undoChange.input.shape }, async (context, caller, input) => {
    // It is heavy work, and a refusal would be kept for good.
    const result = await undoChange(context, caller, input);
    return !result.ok && result.code === "busy" ? UNAVAILABLE : result;
  }),
];

type Schema = (typeof MESSAGES)[number]["schema"];
const Command = z.discriminatedUnion("type", MESSAGES.map(({ schema }) => schema) as [Schema, ...Schema[]]);
export type Command = z.output<typeof Command>;
export type CommandResult = OrderResult | DeliveryResult | SkusResult | Awaited<ReturnType<typeof undoChange>>;

export function parseCommand(bytes: Buffer): Result<{ value: Command }> {
  return bytes.length > MAX_JSON_BYTES ? tooLarge(MAX_JSON_BYTES) : parseJson(Command, bytes);
}

/** What the command is about. A stock change, a move or their undo has no one subject. */
export function subjectOf(command: Command): { orderId: string } | { deliveryId: string } | undefined {
  if (command.type === "change" || command.type === "move" || command.type === "undo") return undefined;
  if (command.type === "place") return { orderId: command.order.id };
  if (command.type === "send") return { deliveryId: command.delivery.id };
  return "orderId" in command ? { orderId: command.orderId } : { deliveryId: command.deliveryId };
}

export function runCommand(context: Context, caller: Caller, command: Command): Promise<CommandResult> {
  const { run } = MESSAGES.find(({ schema }) => schema.shape.type.value === command.type) as (typeof MESSAGES)[number];
  return run(context, caller, command as never);
}

export function resultMessage(command: Command, result: CommandResult): Buffer {
  const { messageId, type, shopId } = command;
  const outcome = result.ok ? result : { ok: false, problem: problemOf(result) };
  return Buffer.from(JSON.stringify({ messageId, type, shopId, ...subjectOf(command), ...outcome }));
}
