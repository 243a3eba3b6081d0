-- A receipt is lines of {sku, quantity, damaged, unitCost}. Booking one takes back the lines that it `was`, if it is a
-- correction, and moves only the difference.

--include includes/deliveries
--include includes/levels

-- What one SKU gains or loses at a location, as `change` and by cost.
local function add_lot(plan, location, units, cost)
  if units == 0 then return end
  local place = plan.places[location.id]
  if not place then
    place = { location = location, change = 0, lots = {} }
    plan.places[location.id], plan.places[#plan.places + 1] = place, place
  end
  place.change = place.change + units
  for index, lot in ipairs(place.lots) do
    if lot.unitCost == cost then
      lot.units = lot.units + units
      return lot.units == 0 and table.remove(place.lots, index)
    end
  end
  place.lots[#place.lots + 1] = { units = units, unitCost = cost }
end

-- Changes `received` in `after`, a copy of the delivery's lines. Gives a plan for each SKU, and the receipt's lines
-- with the costs that they come to.
local function plan_receipt(shop, delivery, after, was, lines)
  local to, aside, own_lines = location_of(shop, delivery.to), location_of(shop, SET_ASIDE), lines_by_sku(after)
  local plans, receipt = {}, {}
  local plan_of = made_on_use(function(key)
    plans[#plans + 1] = { sku = key, quantity = 0, places = {}, is_ordered = own_lines[key][1] ~= nil }
    return plans[#plans]
  end)
  local function book(line, sign)
    add_lot(plan_of[line.sku], to, sign * (line.quantity - line.damaged), line.unitCost)
    add_lot(plan_of[line.sku], aside, sign * line.damaged, line.unitCost)
  end
  for _, line in ipairs(was) do
    book(line, -1)
    for _, share in ipairs(share_by_cost(own_lines[line.sku], line.quantity, line.unitCost, function(own) return own.received end)) do
      share.own.received = share.own.received - share.units
    end
  end
  for _, line in ipairs(lines) do
    local plan, damaged = plan_of[line.sku], line.damaged
    plan.quantity = plan.quantity + line.quantity
    for _, share in ipairs(plan.is_ordered and share_by_cost(own_lines[line.sku], line.quantity, line.unitCost, awaited) or {}) do
      local cost = not delivery.from and (line.unitCost or share.own.unitCost) or nil
      local part = { sku = line.sku, quantity = share.units, damaged = math.min(damaged, share.units), unitCost = cost }
      share.own.received, damaged = share.own.received + share.units, damaged - part.damaged
      if share.units > 0 then receipt[#receipt + 1] = part end
      book(part, 1)
    end
  end
  return plans, receipt
end

local function places_problem(plan, sku)
  for _, place in ipairs(plan.places) do
    local location, change = place.location, place.change
    local problem = change > 0 and no_room(sku, location, change)
      or change < 0 and (location_short(sku, location, -change) or location.sells and below_pending(sku, sku.actual + change))
    if problem then return problem end
  end
end

-- `incoming` is how the SKU's changes in all. Losses go first, so that a transfer's never falls below 0 on the way.
local function move_planned(step, kind, plan, incoming, mends)
  local places = {}
  for _, place in ipairs(plan.places) do
    if place.lots[1] then table.insert(places, place.change < 0 and 1 or #places + 1, place) end
  end
  places[1] = places[1] or incoming ~= 0 and plan.places[1] or nil
  for index, place in ipairs(places) do
    local row = add_units(step, kind, plan.sku, math.abs(place.change), place.location, place.change)
    local is_bought = kind == "receive" or kind == "correct"
    local share = not is_bought and -place.change or index == #places and incoming
      or math.max(incoming, math.min(-place.change, 0))
    change_incoming(step, row, plan.sku, share)
    incoming, extras_of(row).lots = incoming - share, is_bought and place.lots[1] and place.lots or nil
    note_mended(row, mends)
  end
end

-- Gives a refusal, or nil once it is booked. A delivery that was closed with units missing awaits none afterwards.
local function book_receipt(operation, delivery, kind, lines, headline)
  local shop, before, after, was = operation.shop, delivery.lines, copy_of(delivery.lines), operation.was or {}
  local awaits = delivery.status == "open" or not sum_lines(delivery, awaited)[1]
  if delivery.from and not awaits then return { code = "delivery_closed" } end
  local refusal = unknown_location(shop, delivery.to) or unknown_location(shop, delivery.from)
  if refusal then return refusal end
  local plans, receipt = plan_receipt(shop, delivery, after, was, lines)
  local awaited_before, awaited_after, had = totals_of(before, awaited), totals_of(after, awaited), totals_of(was, quantity_of)
  refusal = check_skus(shop, plans, function(plan, sku)
    local left, incoming = awaited_before(plan.sku) + had(plan.sku), sku.incoming or 0
    if not plan.is_ordered or (delivery.from and plan.quantity > left) then
      return { code = "exceeds_delivery", requested = plan.quantity, left = left }
    end
    plan.incoming = awaits and awaited_after(plan.sku) - awaited_before(plan.sku) or 0
    return places_problem(plan, sku) or overflow(incoming, incoming + plan.incoming)
  end)
  if refusal then return refusal end

  local step = begin_step_once(operation)
  headline.lines, headline.receipt, headline.received = {}, receipt, {}
  for index, plan in ipairs(plans) do
    move_planned(step, kind, plan, plan.incoming, operation.mends)
    headline.lines[index] = { sku = plan.sku, quantity = plan.quantity }
  end
  for index, own in ipairs(after) do
    local units = own.received - before[index].received
    if units ~= 0 then headline.received[#headline.received + 1] = { index - 1, units } end
  end
  delivery.lines = after
  save_delivery(step, operation.deliveryId, delivery, awaits and sum_lines(delivery, awaited)[1] ~= nil, headline)
end
