-- Takes paid units off the shelf: the given lines, or all that are left. `picks` say where some of them leave from, and
-- `location` where all do. The others draw on the selling locations in shipping order. Where they come to too many
-- rows, `partly` ships the SKUs that fit, and the shipment records how many it `left`.
--
-- Replies  first match wins: order_not_found, id_reused, replayed, order_cancelled, order_not_paid, stale_order,
--          exceeds_order, location_not_found, invalid (a location that does not sell), location_short, invalid (too many
--          shipments or changes), too_many_rows, applied

--include includes/orders
--include includes/order_lines
--include includes/levels

-- Each step rewrites the whole order, so both must have an end. They are as in limits.ts.
local MAX_SHIPMENTS, MAX_SHIPMENT_LINES_KEPT = 1000, 4000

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

-- Picks for the units of a line that `picked`, by location, leaves.
local function draw_rest(shop, line, picked)
  local sku, draws, left = skus.get(shop, line.sku), {}, line.quantity
  for _, units in pairs(picked) do left = left - units end
  for _, location in ipairs(sku.levels and locations_of(shop).list or { MAIN_LOCATION }) do
    if left == 0 then break end
    local units = location.sells and math.min(left, units_at(sku, location.id) - (picked[location.id] or 0)) or 0
    if units > 0 then
      draws[#draws + 1], left = { sku = line.sku, quantity = units, location = location.id }, left - units
    end
  end
  assert(left == 0, "the locations hold less than actual")
  return draws
end

-- The leading lines that fit in one step, and a pick for each of their rows.
local function plan_shipment(shop, lines, picks)
  local picked, counts = made_on_use(function() return {} end), {}
  for _, pick in ipairs(picks) do
    picked[pick.sku][pick.location], counts[pick.sku] = pick.quantity, (counts[pick.sku] or 0) + 1
  end
  local fitting, draws_of, rows = {}, {}, 0
  for _, line in ipairs(lines) do
    local draws = draw_rest(shop, line, picked[line.sku])
    rows = rows + #draws + (counts[line.sku] or 0)
    if rows > MAX_STEP_ROWS then break end
    fitting[#fitting + 1], draws_of[line.sku] = line, draws
  end
  local planned = {}
  for _, pick in ipairs(picks) do
    if draws_of[pick.sku] then planned[#planned + 1] = pick end
  end
  for _, line in ipairs(fitting) do
    for _, draw in ipairs(draws_of[line.sku]) do planned[#planned + 1] = draw end
  end
  return fitting, planned
end

-- Gives the shipment's lines.
local function take_off_shelves(step, picks)
  local taken = {}
  for index, pick in ipairs(picks) do
    local key, units = pick.sku, pick.quantity
    shift(step, "ship", key, units, location_of(step.shop, pick.location), -units, -units, 0)
    taken[index] = { key, units, pick.location ~= MAIN and pick.location or nil }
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
    -- With nothing left, asking for the whole order again gives a refusal that names its numbers.
    local lines = operation.lines
      or sum_lines(order, order.status == "paid" and unshipped or quantity_of)
    local picks = operation.picks or {}
    for index, line in ipairs(operation.location and lines or {}) do
      picks[index] = { sku = line.sku, quantity = line.quantity, location = operation.location }
    end
    local refusal = stale_order(operation, order)
      or check_against_order(shop, order, lines, unshipped)
      or picks_refusal(shop, picks)
      or (order.about.shipments and #order.about.shipments >= MAX_SHIPMENTS and invalid("too_many_shipments"))
      or too_many_changes(order)
    if refusal then return refusal end
    local fitting, planned = plan_shipment(shop, lines, picks)
    local left = #lines - #fitting
    if left > 0 and not operation.partly then return too_many_rows(#fitting) end

    local step, about = begin_step_once(operation), edit_about(order)
    about.shipments = about.shipments or {}
    about.shipments[#about.shipments + 1] = {
      id = operation.details.reference, atMs = now_ms, tracking = operation.tracking,
      lines = take_off_shelves(step, planned), left = left > 0 and left or nil,
    }
    if #about.shipments > 1 then drop_early_lines(about.shipments) end
    each_share(order, fitting, unshipped, OLDEST_FIRST, function(own, units) own.shipped = own.shipped + units end)
    close_if_nothing_left(order)
    save_order(step, operation.orderId, order)
  end)
end
