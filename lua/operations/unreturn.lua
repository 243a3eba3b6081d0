-- Undoes a return, or a part of one. The `lines` are of its ledger rows, and those with a location leave it again.
--
-- Replies  first match wins: order_not_found, replayed, exceeds_order, location_not_found, location_short,
--          below_pending, invalid (too many changes), applied

--include includes/orders
--include includes/order_lines
--include includes/levels
--include includes/bundles

function operations.unreturn(operation)
  local shop = operation.shop
  local function returned(own) return own.returned end
  -- A SKU can have come back by itself and in bundles, so its lines add up.
  local taken, off_sale = made_on_use(function() return {} end), {}
  local function location_problem(line)
    if not line.location then return nil end
    local location, at = location_of(shop, line.location), taken[line.sku]
    at[location.id] = (at[location.id] or 0) + line.quantity
    if location.sells then off_sale[#off_sale + 1] = { sku = line.sku, quantity = line.quantity } end
    return location_short(skus.get(shop, line.sku), location, at[location.id])
  end
  return change_order_once(operation, function(order)
    local totals = sum_lines(operation, quantity_of)
    local refusal = check_against_order(shop, order, totals, returned)
      or unknown_location_in(shop, operation.lines)
      or check_lines(shop, operation.lines, location_problem)
      or check_lines(shop, (sum_lines({ lines = off_sale }, quantity_of)), function(line)
        local sku = skus.get(shop, line.sku)
        return below_pending(sku, sku.actual - line.quantity)
      end)
      or too_many_changes(order)
    if refusal then return refusal end

    local step, counts = begin_step_once(operation), count_whole(totals, recipes_of(order))
    for _, line in ipairs(operation.lines) do
      local units, location = line.quantity, line.location and location_of(shop, line.location)
      local row = location and add_units(step, "unreturn", line.sku, units, location, -units)
        or move(step, "unreturn", line.sku, units, 0, 0, 0)
      note_mended(row, line.mends)
      note_bundle(row, line.of, line.of and counts[line.of])
    end
    each_share(order, totals, returned, NEWEST_FIRST, function(own, units) own.returned = own.returned - units end)
    save_order(step, operation.orderId, order)
  end)
end
