-- Ends a hold whose time is up. The worker finds them in MySQL.
--
-- Replies  not_due (paid, cancelled or extended meanwhile); expired, with how many lines the order has

--include includes/holds

function operations.expire(operation)
  local order = find_order(operation)
  if not order or order.status ~= "held" or order.expires_at_ms > now_ms then return { code = "not_due" } end

  local step = begin_step(operation)
  give_back(step, "expire", order, unshipped_lines(order))
  order.status = "expired"
  save_order(step, operation.orderId, order)
  return { code = "expired", lineCount = #order.lines }
end
