-- Brings one part of a checkout in line with the outcome in MySQL: payable if the part belongs to the confirmed
-- request, cancelled if not.
--
-- Replies  replayed (settled before), applied

--include includes/holds

function operations.settle(operation)
  local order = find_order(operation)
  if not order then return operations.cancel(operation) end
  if not order.about.checkout then return order_reply("replayed", operation.shop, order) end

  edit_about(order).checkout = nil
  local lines = order.fingerprint == operation.confirmedFingerprint and {} or unshipped_lines(order)
  cancel_lines(begin_step(operation), operation.orderId, order, lines)
  return order_reply("applied", operation.shop, order)
end
