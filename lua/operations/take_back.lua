-- A return of shipped units. Each of its `parts` goes to a location, or is only recorded. A bundle comes back with all
-- that is in it, and a line `of` a bundle alone.
--
-- Replies  first match wins: order_not_found, id_reused, replayed, stale_order, too_many_rows, exceeds_order,
--          location_not_found, sku_is_bundle (since it was ordered), invalid_request (too many units), invalid (too many
--          units in one row, or too many changes), applied

--include includes/orders
--include includes/order_lines
--include includes/levels
--include includes/bundles

-- Units that are not restocked meet no other bound, and lines add up.
local function too_many_units(parts)
  for _, part in ipairs(parts) do
    if part.quantity > MAX_UNITS then return invalid("too_many_units") end
  end
end

function operations.take_back(operation)
  local shop = operation.shop
  return change_order_once(operation, function(order)
    local added, recipes = {}, recipes_of(order)
    local parts, refusal = with_parts(shop, operation.parts, MAX_STEP_ROWS, recipes)
    refusal = stale_order(operation, order) or refusal
    if refusal then return refusal end
    local totals, by_id = sum_lines({ lines = parts }, quantity_of)
    refusal = check_against_order(shop, order, totals, returnable)
      or unknown_location_in(shop, parts)
      or check_lines(shop, parts, function(part)
        if not part.location or part.is_bundle then return nil end
        added[part.sku] = (added[part.sku] or 0) + part.quantity
        return no_room(skus.get(shop, part.sku), location_of(shop, part.location), added[part.sku])
      end)
      or too_many_units(parts)
      or too_many_changes(order)
    if refusal then return refusal end

    local step, counts = begin_step_once(operation), count_whole(totals, recipes)
    for _, part in ipairs(parts) do
      if not part.is_bundle then
        local key, units = part.sku, part.quantity
        local row = part.location and add_units(step, "return", key, units, location_of(shop, part.location), units)
          or move(step, "return", key, units, 0, 0, 0)
        note_bundle(row, part.of, part.of and (counts[part.of] or part.per and by_id[part.of].quantity))
      end
    end
    -- How many bundles are back follows from their parts.
    each_share(order, totals, returnable, OLDEST_FIRST, function(own, units)
      if not own.is_bundle then own.returned = own.returned + units end
    end)
    save_order(step, operation.orderId, order)
  end)
end
