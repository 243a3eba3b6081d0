-- Takes paid units off the shelf: the given lines, or all that are left. `picks` say where some of them leave from, and
-- `location` where all do. The others draw on the selling locations in shipping order. Where they come to too many
-- rows, `partly` ships the SKUs that fit, and the shipment records how many it `left`. A bundle ships whole, whether
-- it is named itself or by its parts.
--
-- Replies  first match wins: order_not_found, id_reused, replayed, order_cancelled, order_not_paid, stale_order,
--          exceeds_order, invalid (not whole bundles), order_waiting, location_not_found, invalid (a location that does
--          not sell), location_short, invalid (too many shipments or changes), too_many_rows, applied

--include includes/orders
--include includes/order_lines
--include includes/levels
--include includes/bundles

-- Each step rewrites the whole order, so both must have an end. They are as in limits.ts.
local MAX_SHIPMENTS, MAX_SHIPMENT_LINES_KEPT = 1000, 4000

-- Gives the SKUs and whole bundles to ship; or nil and a refusal.
local function lines_to_ship(operation, order, recipes)
  local shop = operation.shop
  -- With nothing left, asking for the whole order again gives a refusal that names its numbers.
  local units_of = order.status == "paid" and unshipped or quantity_of
  local lines = operation.lines or sum_lines(order, function(own) return own.of and 0 or units_of(own) end)
  local refusal = check_against_order(shop, order, lines, unshipped)
  if not refusal and next(recipes) then
    lines = without_parts(lines, recipes)
    refusal = not lines and invalid("bundle_split") or check_against_order(shop, order, lines, unshipped)
  end
  if refusal or not order.waiting then return lines, refusal end
  local _, owed = sum_lines(order, unshipped)
  return lines, check_lines(shop, lines, function(line)
    local waiting = waiting_of(order, line)
    local left = owed[line.sku].quantity - waiting
    return line.quantity > left and { code = "order_waiting", requested = line.quantity, waiting = waiting, left = left }
  end)
end

-- Adds up the picks in `used`, by SKU and location.
local function picks_refusal(shop, picks, used)
  local refusal = unknown_location_in(shop, picks)
  if refusal then return refusal end
  for _, pick in ipairs(picks) do
    if not location_of(shop, pick.location).sells then return invalid("location_does_not_sell") end
  end
  return check_lines(shop, picks, function(pick)
    if pick.is_bundle then return nil end
    local units = (used[pick.sku][pick.location] or 0) + pick.quantity
    used[pick.sku][pick.location] = units
    return location_short(skus.get(shop, pick.sku), location_of(shop, pick.location), units)
  end)
end

-- Adds to `draws` the picks for the `left` units of a line, from what has not been `used`.
local function draw_rest(shop, line, left, used, draws)
  local sku = skus.get(shop, line.sku)
  for _, location in ipairs(sku.levels and locations_of(shop).list or { MAIN_LOCATION }) do
    if left == 0 then break end
    local id = location.id
    local units = location.sells and math.min(left, units_at(sku, id) - (used[id] or 0)) or 0
    if units > 0 then
      draws[#draws + 1] = { sku = line.sku, of = line.of, quantity = units, location = id }
      left, used[id] = left - units, (used[id] or 0) + units
    end
  end
  assert(left == 0, "the locations hold less than actual")
end

-- How many of the leading lines fit in one step, those with their parts, and a pick for each of their rows.
local function plan_shipment(shop, lines, recipes, picks, used)
  local picked, counts = {}, {}
  for _, pick in ipairs(picks) do
    local id, whole = line_id(pick), pick.of or pick.sku
    if not pick.is_bundle then picked[id], counts[whole] = (picked[id] or 0) + pick.quantity, (counts[whole] or 0) + 1 end
  end
  local count, fitting, draws_of, rows = 0, {}, {}, 0
  for _, line in ipairs(lines) do
    local own, draws = with_parts(shop, { line }, MAX_STEP_ROWS, recipes), {}
    for _, each in ipairs(own) do
      if not each.is_bundle then draw_rest(shop, each, each.quantity - (picked[line_id(each)] or 0), used[each.sku], draws) end
    end
    rows = rows + #draws + (counts[line.sku] or 0)
    if rows > MAX_STEP_ROWS then break end
    for _, each in ipairs(own) do fitting[#fitting + 1] = each end
    count, draws_of[line.sku] = count + 1, draws
  end
  local planned = {}
  for _, pick in ipairs(picks) do
    if not pick.is_bundle and draws_of[pick.of or pick.sku] then planned[#planned + 1] = pick end
  end
  for index = 1, count do
    for _, draw in ipairs(draws_of[lines[index].sku]) do planned[#planned + 1] = draw end
  end
  return count, fitting, planned
end

-- Gives the shipment's lines.
local function take_off_shelves(step, lines, picks)
  local taken, bundles = {}, {}
  for _, line in ipairs(lines) do bundles[line.sku] = line.quantity end
  for index, pick in ipairs(picks) do
    local key, units, of = pick.sku, pick.quantity, pick.of
    note_bundle(shift(step, "ship", key, units, location_of(step.shop, pick.location), -units, -units, 0), of, of and bundles[of])
    taken[index] = { key, units, (of or pick.location ~= MAIN) and pick.location or nil, of }
  end
  return taken
end

-- The ledger has every shipment's lines, so the order keeps only the latest. An earlier shipment keeps, as `sources`,
-- its last line of each SKU that has not shipped since: that is where a return goes.
local function drop_early_lines(shipments)
  local count, seen = 0, {}
  for index = #shipments, 1, -1 do
    local shipment, sources = shipments[index], {}
    local lines = shipment.lines or shipment.sources or {}
    for at = #lines, 1, -1 do
      if not seen[lines[at][1]] then sources[#sources + 1], seen[lines[at][1]] = lines[at], true end
    end
    count = count + #lines
    if not shipment.lines or count > MAX_SHIPMENT_LINES_KEPT then
      shipment.lines, shipment.sources = nil, sources[1] and sources
    end
  end
end

function operations.ship(operation)
  local shop = operation.shop
  return change_order_once(operation, function(order)
    if order.status == "cancelled" then return { code = "order_cancelled" } end
    if order.status == "held" or order.status == "expired" then
      return { code = "order_not_paid", status = order.status }
    end
    local recipes, used = recipes_of(order), made_on_use(function() return {} end)
    local lines, refusal = lines_to_ship(operation, order, recipes)
    refusal = stale_order(operation, order) or refusal
    if refusal then return refusal end
    local picks = operation.picks or {}
    for index, line in ipairs(operation.location and lines or {}) do
      picks[index] = { sku = line.sku, quantity = line.quantity, location = operation.location }
    end
    picks, refusal = with_parts(shop, picks, MAX_STEP_ROWS, recipes)
    refusal = refusal
      or picks_refusal(shop, picks, used)
      or (order.about.shipments and #order.about.shipments >= MAX_SHIPMENTS and invalid("too_many_shipments"))
      or too_many_changes(order)
    if refusal then return refusal end
    local count, fitting, planned = plan_shipment(shop, lines, recipes, picks, used)
    local left = #lines - count
    if left > 0 and (count == 0 or not operation.partly) then return too_many_rows(count) end

    local step, about = begin_step_once(operation), edit_about(order)
    about.shipments = about.shipments or {}
    about.shipments[#about.shipments + 1] = {
      id = operation.details.reference, atMs = now_ms, tracking = operation.tracking,
      lines = take_off_shelves(step, lines, planned), left = left > 0 and left or nil,
    }
    if #about.shipments > 1 then drop_early_lines(about.shipments) end
    each_share(order, fitting, unshipped, OLDEST_FIRST, function(own, units) own.shipped = own.shipped + units end)
    close_if_nothing_left(order)
    save_order(step, operation.orderId, order)
  end)
end
