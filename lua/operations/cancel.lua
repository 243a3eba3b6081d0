-- Cancels all that an order has not shipped. An unknown id is recorded as cancelled, which refuses a late arrival.
--
-- Replies  replayed (nothing is left to cancel), applied

--include includes/holds

function operations.cancel(operation)
  local order = find_order(operation) or new_order(operation)
  if order.status == "cancelled" or order.status == "shipped" then return order_reply("replayed", operation.shop, order) end

  cancel_lines(begin_step(operation), operation.orderId, order, unshipped_lines(order))
  return order_reply("applied", operation.shop, order)
end
