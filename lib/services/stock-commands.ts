// The use cases that the engine carries out whole. Callers come through here, so that none holds the engine itself.
import type { Caller } from "../engine/types";
import type { AuditReport } from "../stock/audit";
import type { ChangeStock, CreateSale, OrderPart, PlaceOrder, Shipment } from "../stock/commands";
import type { OrderResult, Result, SaleResult, SkusResult } from "../stock/results";
import type { Context } from "./context";

interface OfOrder {
  orderId: string;
}

export function changeStock({ engine }: Context, caller: Caller, input: ChangeStock): Promise<SkusResult> {
  return engine.changeStock(caller, input);
}

export function archiveSkus({ engine }: Context, caller: Caller, input: { codes: string[] }): Promise<SkusResult> {
  return engine.archiveSkus(caller, input.codes);
}

export function placeOrder({ engine }: Context, caller: Caller, input: PlaceOrder): Promise<OrderResult> {
  return engine.placeOrder(caller, input);
}

export function payOrder({ engine }: Context, caller: Caller, input: OfOrder): Promise<OrderResult> {
  return engine.payOrder(caller, input.orderId);
}

export function cancelOrder(
  { engine }: Context,
  caller: Caller,
  input: OfOrder & { part?: OrderPart },
): Promise<OrderResult> {
  return engine.cancelOrder(caller, input.orderId, input.part);
}

export function shipOrder(
  { engine }: Context,
  caller: Caller,
  input: OfOrder & { shipment: Shipment },
): Promise<OrderResult> {
  return engine.shipOrder(caller, input.orderId, input.shipment);
}

export function returnOrder(
  { engine }: Context,
  caller: Caller,
  input: OfOrder & { part: OrderPart },
): Promise<OrderResult> {
  return engine.returnOrder(caller, input.orderId, input.part);
}

export function createSale({ engine }: Context, caller: Caller, input: CreateSale): Promise<SaleResult> {
  return engine.createSale(caller, input);
}

export function endSale({ engine }: Context, caller: Caller, input: { saleId: string }): Promise<SaleResult> {
  return engine.endSale(caller, input.saleId);
}

export function auditShop({ engine }: Context, caller: Caller): Promise<Result<AuditReport>> {
  return engine.audit(caller.shop);
}
