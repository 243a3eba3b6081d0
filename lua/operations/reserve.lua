-- Holds stock for every line of a new order, or for none. An order that arrives paid is then paid in the same call.
--
-- Replies  first match wins: order_cancelled, id_reused, replayed, sku_not_found, not_found (the sale),
--          sale_sku_missing, buyer_missing, sale_ended, sale_not_started, sale_sold_out, buyer_limit,
--          insufficient_stock, applied
--
-- A refusal marked `final` goes to the buyer without MySQL being asked, even though the id may be an old one.
local FINAL = {
  insufficient_stock = true, sale_ended = true, sale_not_started = true, sale_sold_out = true, buyer_limit = true,
}

function operations.reserve(operation)
  local shop, order = operation.shop, find_order(operation)
  if order then
    if order.fingerprint == "" then return { code = "order_cancelled" } end
    if order.fingerprint ~= operation.fingerprint then return { code = "id_reused" } end
    return order_reply("replayed", shop, order)
  end

  order = new_order(operation)
  local refusal = taking_refusal(shop, order, operation.lines)
  if refusal and FINAL[refusal.code] then
    refusal.final = true
    return refusal
  end
  if not operation.lookedUp then return LOOK_UP end
  if refusal then return refusal end

  local step = begin_step(operation)
  for index, line in ipairs(operation.lines) do
    order.lines[index] = { sku = line.sku, quantity = line.quantity, shipped = 0, returned = 0, cancelled = 0 }
    move(step, "reserve", line.sku, line.quantity, 0, -line.quantity, line.quantity)
    count_in_sale(step, order, line.sku, line.quantity, 0)
  end
  order.expires_at_ms = now_ms + operation.holdMs
  save_order(step, operation.orderId, order)
  if operation.paid then mark_paid(begin_step(operation), operation.orderId, order) end
  return order_reply("applied", shop, order)
end
