-- Takes paid units off the shelf: the given lines, or all that are left. `picks` say where some of them leave from, and
-- `location` where all do. The others draw on the selling locations in shipping order.
--
-- Replies  first match wins: order_not_found, id_reused, replayed, order_cancelled, order_not_paid, exceeds_order,
--          location_not_found, invalid (a location that does not sell), location_short, applied

--include includes/orders
--include includes/order_lines
--include includes/levels

local function picks_refusal(shop, picks)
  local refusal = unknown_location_in(shop, picks)
  if refusal then return refusal end
  for _, pick in ipairs(picks) do
    if not location_of(shop, pick.location).sells then return invalid("location_does_not_sell") end
  end
  return check_lines(shop, picks, function(pick)
    return location_short(skus.get(shop, pick.sku), location_of(shop, pick.location), pick.quantity)
  end)
end

-- Gives the shipment's lines.
local function take_off_shelves(step, lines, picks)
  local taken, left = {}, {}
  local function take(key, location, units)
    if units == 0 then return end
    shift(step, "ship", key, units, location, -units, -units, 0)
    taken[#taken + 1], left[key] = { key, units, location.id ~= MAIN and location.id or nil }, left[key] - units
  end
  for _, line in ipairs(lines) do left[line.sku] = line.quantity end
  for _, pick in ipairs(picks) do take(pick.sku, location_of(step.shop, pick.location), pick.quantity) end
  for _, line in ipairs(lines) do
    local sku = skus.get(step.shop, line.sku)
    for _, location in ipairs(sku.levels and locations_of(step.shop).list or { MAIN_LOCATION }) do
      if location.sells then take(line.sku, location, math.min(left[line.sku], units_at(sku, location.id))) end
    end
    assert(left[line.sku] == 0, "the locations hold less than actual")
  end
  return taken
end

function operations.ship(operation)
  local shop = operation.shop
  return change_order_once(operation, function(order)
    if order.status == "cancelled" then return { code = "order_cancelled" } end
    if order.status == "held" or order.status == "expired" then
      return { code = "order_not_paid", status = order.status }
    end
    -- With nothing left, asking for the whole order again gives a refusal that names its numbers.
    local lines = operation.lines
      or sum_lines(order, order.status == "paid" and unshipped or function(own) return own.quantity end)
    local picks = operation.picks or {}
    for index, line in ipairs(operation.location and lines or {}) do
      picks[index] = { sku = line.sku, quantity = line.quantity, location = operation.location }
    end
    local refusal = check_against_order(shop, order, lines, unshipped) or picks_refusal(shop, picks)
    if refusal then return refusal end

    local step, about = begin_step_once(operation), edit_about(order)
    about.shipments = about.shipments or {}
    about.shipments[#about.shipments + 1] = {
      id = operation.details.reference, atMs = now_ms, tracking = operation.tracking, lines = take_off_shelves(step, lines, picks),
    }
    each_share(order, lines, unshipped, OLDEST_FIRST, function(own, units) own.shipped = own.shipped + units end)
    close_if_nothing_left(order)
    save_order(step, operation.orderId, order)
  end)
end
