--include includes/records
--include includes/skus
--include includes/locations
--include includes/order_lines

-- A delivery is {status, to, from (for a transfer), lines: [{sku, quantity, received, unitCost}], missing,
-- version, fingerprint, createdAtMs}, and what else its maker gave. A SKU has a line for each cost, as for free goods.
local deliveries = cached_records("delivery", cjson.decode, cjson.encode)

local function find_delivery(operation)
  local delivery = deliveries.get(operation.shop, operation.deliveryId)
  if delivery then batch.lines_read = batch.lines_read + #delivery.lines end
  return delivery
end

-- A supplier may send more than was ordered.
local function awaited(line)
  return math.max(line.quantity - line.received, 0)
end

-- Gives a function from a SKU's key to the sum of `units_of` its lines.
local function totals_of(lines, units_of)
  local _, by_sku = sum_lines({ lines = lines }, units_of)
  return function(key) return by_sku[key] and by_sku[key].quantity or 0 end
end

local function lines_by_sku(lines)
  local by_sku = made_on_use(function() return {} end)
  for _, line in ipairs(lines) do table.insert(by_sku[line.sku], line) end
  return by_sku
end

-- Shares units among one SKU's lines, each up to `room_of`. The line at their cost goes first, and takes any excess.
local function share_by_cost(own_lines, units, cost, room_of)
  local shares = {}
  for _, own in ipairs(own_lines) do table.insert(shares, cost and own.unitCost == cost and 1 or #shares + 1, { own = own }) end
  for _, share in ipairs(shares) do
    share.units = math.min(units, room_of(share.own))
    units = units - share.units
  end
  shares[1].units = shares[1].units + units
  return shares
end

-- As in ledger.ts.
local TRANSFER_KINDS = { send = true, arrive = true, correct_arrival = true, send_back = true, lose = true }

local function change_incoming(step, row, key, change)
  local sku = skus.get(step.shop, key)
  local units = (sku.incoming or 0) + change
  assert(units >= 0, "incoming out of range")
  sku.incoming = units > 0 and units or nil
  if TRANSFER_KINDS[row[1]] then
    local in_transit = (sku.inTransit or 0) + change
    sku.inTransit = in_transit > 0 and in_transit or nil
  end
  extras_of(row).incoming = { change = change, units = units }
end

local function count_ends_as_used(shop, delivery, by)
  count_use(shop, delivery.to, by)
  if delivery.from then count_use(shop, delivery.from, by) end
end

local function save_delivery(step, id, delivery, is_open, headline)
  local status = is_open and "open" or "closed"
  if status ~= delivery.status then count_ends_as_used(step.shop, delivery, is_open and 1 or -1) end
  delivery.status, delivery.version = status, delivery.version + 1
  deliveries.put(step.shop, id, delivery)
  step.deliveryId, step.delivery, step.headline = id, copy_of(delivery), headline
end

local function delivery_reply(code, shop, delivery)
  return { code = code, delivery = copy_of(delivery), codes = codes_of(shop, delivery.lines) }
end

-- The shape of a change that has an id of its own: once per id, on a delivery that is as the caller saw it.
local function change_delivery_once(operation, change)
  local shop, expected = operation.shop, operation.expectedVersion
  applied_ids.peek(shop, operation.key)
  local delivery = find_delivery(operation)
  if not delivery then return { code = "delivery_not_found" } end
  local version = delivery.version
  return repeated(operation, function() return delivery_reply("replayed", shop, delivery) end)
    or expected and expected ~= version and { code = "stale_delivery", expectedVersion = expected, version = version }
    or change(delivery)
    or delivery_reply("applied", shop, delivery)
end
