--include includes/records
--include includes/skus
--include includes/locations

-- A delivery is {status, to, from (for a transfer), lines: [{sku, quantity, received, unitCost}], missing,
-- version, fingerprint, createdAtMs}, and what else its maker gave.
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

local function change_incoming(step, row, key, change)
  local sku = skus.get(step.shop, key)
  local units = (sku.incoming or 0) + change
  assert(units >= 0, "incoming out of range")
  sku.incoming = units > 0 and units or nil
  extras_of(row).incoming = { change = change, units = units }
end

local function count_ends_as_used(shop, delivery, by)
  count_use(shop, delivery.to, by)
  if delivery.from then count_use(shop, delivery.from, by) end
end

local function save_delivery(step, id, delivery, headline)
  if delivery.status == "closed" then count_ends_as_used(step.shop, delivery, -1) end
  delivery.version = delivery.version + 1
  deliveries.put(step.shop, id, delivery)
  step.deliveryId, step.delivery, step.headline = id, copy_of(delivery), headline
end

local function delivery_reply(code, shop, delivery)
  return { code = code, delivery = copy_of(delivery), codes = codes_of(shop, delivery.lines) }
end
