-- Receives the given lines of a delivery, or all that is awaited. A line's `damaged` units go to `set-aside`. The
-- delivery closes once nothing is awaited.
--
-- Replies  first match wins: delivery_not_found, id_reused, replayed, delivery_closed, sku_not_found, exceeds_delivery,
--          invalid_request (too many units), applied

--include includes/deliveries
--include includes/levels

local function awaited_lines(delivery)
  local lines = {}
  for _, own in ipairs(delivery.lines) do
    if awaited(own) > 0 then lines[#lines + 1] = { sku = own.sku, quantity = awaited(own), damaged = 0 } end
  end
  return lines
end

local function receive_line(step, delivery, own, line, to, aside)
  local kind = delivery.from and "arrive" or "receive"
  for _, part in ipairs({ { to, line.quantity - line.damaged }, { aside, line.damaged } }) do
    local location, units = unpack(part)
    if units > 0 then
      local row = add_units(step, kind, line.sku, units, location, units)
      change_incoming(step, row, line.sku, -math.min(units, awaited(own)))
      own.received = own.received + units
      if not delivery.from then extras_of(row).lots = { { units = units, unitCost = line.unitCost or own.unitCost } } end
    end
  end
end

function operations.receive_delivery(operation)
  local shop = operation.shop
  applied_ids.peek(shop, operation.key)
  local delivery = find_delivery(operation)
  if not delivery then return { code = "delivery_not_found" } end
  local refusal = repeated(operation, function() return delivery_reply("replayed", shop, delivery) end)
  if refusal then return refusal end
  if delivery.status == "closed" then return { code = "delivery_closed" } end

  local lines, own_lines = operation.lines or awaited_lines(delivery), {}
  local to, aside = location_of(shop, delivery.to), location_of(shop, SET_ASIDE)
  for _, own in ipairs(delivery.lines) do own_lines[own.sku] = own end
  refusal = check_skus(shop, lines, function(line, sku)
    local own = own_lines[line.sku]
    if not own or (delivery.from and line.quantity > awaited(own)) then
      return { code = "exceeds_delivery", requested = line.quantity, left = own and awaited(own) or 0 }
    end
    return no_room(sku, to, line.quantity) or no_room(sku, aside, line.damaged)
  end)
  if refusal then return refusal end

  local step = begin_step_once(operation)
  for _, line in ipairs(lines) do receive_line(step, delivery, own_lines[line.sku], line, to, aside) end
  if #awaited_lines(delivery) == 0 then delivery.status = "closed" end
  save_delivery(step, operation.deliveryId, delivery, { type = "delivery.received", lines = lines })
  return delivery_reply("applied", shop, delivery)
end
