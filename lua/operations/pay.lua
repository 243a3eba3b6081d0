-- Turns a hold into a commitment. An expired order takes its stock again if a new order could.
--
-- Replies  first match wins: order_not_found, order_cancelled, unsettled (a part of a checkout whose outcome the engine
--          must fetch), replayed, stale_order, any refusal of a new order, applied

--include includes/holds
--include includes/sale_rules

function operations.pay(operation)
  local shop, order = operation.shop, find_order(operation)
  if not order then return { code = "order_not_found" } end
  if order.status == "cancelled" then return { code = "order_cancelled" } end
  if order.about.checkout then return { code = "unsettled", checkout = order.about.checkout } end
  if order.status == "paid" or order.status == "shipped" then return order_reply("replayed", shop, order) end
  local retaken = order.status == "expired" and let_wait(unshipped_lines(order), false, order.waiting) or nil
  local refusal = stale_order(operation, order) or (retaken and taking_refusal(operation, order, retaken))
  if refusal then return refusal end

  mark_paid(begin_step(operation), operation.orderId, order, retaken)
  return order_reply("applied", shop, order)
end
