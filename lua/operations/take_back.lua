-- A return of shipped units. Each of its `parts` goes to a location, or is only recorded.
--
-- Replies  first match wins: order_not_found, id_reused, replayed, stale_order, exceeds_order, location_not_found,
--          invalid_request (too many units), invalid (too many units in one row, or too many changes), applied

--include includes/orders
--include includes/order_lines
--include includes/levels

-- Units that are not restocked meet no other bound, and lines add up.
local function too_many_units(parts)
  for _, part in ipairs(parts) do
    if part.quantity > MAX_UNITS then return invalid("too_many_units") end
  end
end

function operations.take_back(operation)
  local shop = operation.shop
  return change_order_once(operation, function(order)
    local added = {}
    local refusal = stale_order(operation, order)
      or check_against_order(shop, order, operation.lines, returnable)
      or unknown_location_in(shop, operation.parts)
      or check_lines(shop, operation.parts, function(part)
        if not part.location then return nil end
        added[part.sku] = (added[part.sku] or 0) + part.quantity
        return no_room(skus.get(shop, part.sku), location_of(shop, part.location), added[part.sku])
      end)
      or too_many_units(operation.parts)
      or too_many_changes(order)
    if refusal then return refusal end

    local step = begin_step_once(operation)
    for _, part in ipairs(operation.parts) do
      if part.location then
        add_units(step, "return", part.sku, part.quantity, location_of(shop, part.location), part.quantity)
      else
        move(step, "return", part.sku, part.quantity, 0, 0, 0)
      end
    end
    each_share(order, operation.lines, returnable, OLDEST_FIRST, function(own, units) own.returned = own.returned + units end)
    save_order(step, operation.orderId, order)
  end)
end
