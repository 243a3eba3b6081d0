-- Takes paid units off the shelf: the given lines, or all that are left.
--
-- Replies  first match wins: order_not_found, id_reused, replayed, order_cancelled, order_not_paid, exceeds_order, applied
function operations.ship(operation)
  return change_order_once(operation, function(order)
    if order.status == "cancelled" then return { code = "order_cancelled" } end
    if order.status == "held" or order.status == "expired" then
      return { code = "order_not_paid", status = order.status }
    end
    -- With nothing left, asking for the whole order again gives a refusal that names its numbers.
    local lines = operation.lines or (order.status == "paid" and unshipped_lines(order) or order.lines)
    local refusal = check_against_order(operation.shop, order, lines, unshipped)
    if refusal then return refusal end

    local step, own = begin_step_once(operation), lines_by_sku(order)
    for _, line in ipairs(lines) do
      move(step, "ship", line.sku, line.quantity, -line.quantity, 0, 0)
      own[line.sku].shipped = own[line.sku].shipped + line.quantity
    end
    close_if_nothing_left(order)
    save_order(step, operation.orderId, order)
  end)
end
