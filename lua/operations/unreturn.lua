-- Undoes a return, or a part of one. The `lines` are of its ledger rows, and those with a location leave it again.
--
-- Replies  first match wins: order_not_found, replayed, exceeds_order, location_not_found, location_short,
--          below_pending, invalid (too many changes), applied

--include includes/orders
--include includes/order_lines
--include includes/levels

function operations.unreturn(operation)
  local shop = operation.shop
  local function returned(own) return own.returned end
  local function off_sale(line)
    return line.location and location_of(shop, line.location).sells and line.quantity or 0
  end
  return change_order_once(operation, function(order)
    local totals = sum_lines(operation, quantity_of)
    local refusal = check_against_order(shop, order, totals, returned)
      or unknown_location_in(shop, operation.lines)
      or check_lines(shop, operation.lines, function(line)
        return line.location and location_short(skus.get(shop, line.sku), location_of(shop, line.location), line.quantity)
      end)
      or check_lines(shop, (sum_lines(operation, off_sale)), function(line)
        local sku = skus.get(shop, line.sku)
        return below_pending(sku, sku.actual - line.quantity)
      end)
      or too_many_changes(order)
    if refusal then return refusal end

    local step = begin_step_once(operation)
    for _, line in ipairs(operation.lines) do
      local units, location = line.quantity, line.location and location_of(shop, line.location)
      local row = location and add_units(step, "unreturn", line.sku, units, location, -units)
        or move(step, "unreturn", line.sku, units, 0, 0, 0)
      note_mended(row, line.mends)
    end
    each_share(order, totals, returned, NEWEST_FIRST, function(own, units) own.returned = own.returned - units end)
    save_order(step, operation.orderId, order)
  end)
end
