-- Cancels some of an order's unshipped units.
--
-- Replies  first match wins: order_not_found, id_reused, replayed, stale_order, exceeds_order, invalid (too many
--          changes), applied

--include includes/holds

function operations.cancel_part(operation)
  return change_order_once(operation, function(order)
    local refusal = stale_order(operation, order)
      or check_against_order(operation.shop, order, operation.lines, unshipped)
      or too_many_changes(order)
    if refusal then return refusal end

    local lines = with_parts(operation.shop, operation.lines, MAX_ORDER_LINES, recipes_of(order))
    cancel_lines(begin_step_once(operation), operation.orderId, order, lines)
  end)
end
