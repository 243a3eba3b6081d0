-- A return: puts shipped units back on the shelf and on sale.
--
-- Replies  first match wins: order_not_found, id_reused, replayed, exceeds_order, invalid_request (too many units), applied
function operations.take_back(operation)
  local shop = operation.shop
  return change_order_once(operation, function(order)
    local refusal = check_against_order(shop, order, operation.lines, function(own) return own.shipped - own.returned end)
      or check_lines(shop, operation.lines, function(line)
        local sku = skus.get(shop, line.sku)
        return overflow(sku, sku.actual + line.quantity)
      end)
    if refusal then return refusal end

    local step, own = begin_step_once(operation), lines_by_sku(order)
    for _, line in ipairs(operation.lines) do
      move(step, "return", line.sku, line.quantity, line.quantity, line.quantity, 0)
      own[line.sku].returned = own[line.sku].returned + line.quantity
    end
    save_order(step, operation.orderId, order)
  end)
end
