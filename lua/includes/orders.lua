--include includes/records
--include includes/once
--include includes/skus
--include includes/sales

-- Orders are stored by position, as `PackedOrder` in packed.ts. An order has a line for each SKU and sale, so a SKU can
-- have two. A bundle's line `is_bundle`, and each of its parts has a line `of` it, with its units `per` bundle. `about`
-- has the fields that most orders lack, and `waiting` the units that have not come, by each SKU that may wait.
local NOTHING = {}
local PEEK_THEN_GET = { "peek", "get" }
-- As MAX_ORDER_CHANGES in limits.ts. MySQL's row of an order lists its steps, and each rewrites it.
local MAX_ORDER_CHANGES = 5000

local function unpack_order(text)
  local packed, lines, waiting = cjson.decode(text), {}, nil
  for index, line in ipairs(packed[6]) do
    local own = { sku = line[1], quantity = line[2], shipped = line[3], returned = line[4], cancelled = line[5], sale = line[6] or nil }
    local extras = line[7]
    if extras then own.is_bundle, own.of, own.per = extras.isBundle, extras.of, extras.per end
    if extras and extras.waiting then
      waiting = waiting or {}
      waiting[own.sku] = extras.waiting
    end
    lines[index] = own
  end
  return {
    status = packed[1], version = packed[2], fingerprint = packed[3], created_at_ms = packed[4], expires_at_ms = packed[5],
    lines = lines, about = packed[7] or NOTHING, waiting = waiting, packed = packed,
  }
end

local function pack_order(order)
  local lines, waiting, noted = {}, order.waiting, order.waiting and {}
  for index, line in ipairs(order.lines) do
    local key, extras = line.sku, nil
    if line.of then
      extras = { of = line.of, per = line.per }
    elseif line.is_bundle then
      extras = { isBundle = true }
    elseif waiting and waiting[key] and not noted[key] then
      extras, noted[key] = { waiting = waiting[key] }, true
    end
    lines[index] = extras and { key, line.quantity, line.shipped, line.returned, line.cancelled, line.sale or false, extras }
      or { key, line.quantity, line.shipped, line.returned, line.cancelled, line.sale }
  end
  local about = next(order.about) and order.about or nil
  return { order.status, order.version, order.fingerprint, order.created_at_ms, order.expires_at_ms, lines, about }
end

local orders = cached_records("order", unpack_order, function(order) return batch.orders[order.saved] end)

local function is_open(order)
  return order.status == "held" or order.status == "paid"
end

-- Also fetches the sales and allowances that the order would give units back to.
local function find_order(operation)
  local shop = operation.shop
  local order = orders.get(shop, operation.orderId, operation.newAt)
  if not order then return false end
  batch.lines_read = batch.lines_read + #order.lines + #(order.about.shipments or NOTHING)
  if not is_open(order) then return order end
  for _, read in ipairs(PEEK_THEN_GET) do
    for _, line in ipairs(order.lines) do
      local sale = line.sale and sales[read](shop, line.sale)
      if sale and has_allowance(sale, order) then allowances_in[line.sale][read](shop, buyer_of(order)) end
    end
  end
  return order
end

local function new_order(operation)
  return {
    status = "held", version = 0, fingerprint = operation.fingerprint or "", created_at_ms = now_ms, expires_at_ms = 0,
    lines = {}, about = operation.about or NOTHING, saved = nil,
  }
end

-- The order's own line for one that a request comes to.
local function new_line(line, quantity, sale)
  local own = { sku = line.sku, quantity = quantity, shipped = 0, returned = 0, cancelled = 0, sale = sale }
  if line.of then own.of, own.per = line.of, line.per elseif line.is_bundle then own.is_bundle = true end
  return own
end

-- Gives `about` to change, apart from the one that earlier replies hold.
local function edit_about(order)
  order.about = copy_of(order.about)
  return order.about
end

local function save_order(step, id, order)
  if order.status ~= "held" and order.status ~= "expired" then order.expires_at_ms = 0 end
  order.version = order.version + 1
  order.saved = #batch.orders + 1
  batch.orders[order.saved] = cjson.encode(pack_order(order))
  orders.put(step.shop, id, order)
  step.orderId, step.order = id, order.saved
end

-- An order that this batch has changed goes by its number in the log entry.
local function order_reply(code, shop, order)
  return { code = code, order = order.saved or order.packed, codes = codes_of(shop, order.lines) }
end

-- A whole cancellation never asks, so every order can be closed.
local function too_many_changes(order)
  return order.version >= MAX_ORDER_CHANGES and invalid("too_many_changes") or nil
end

-- Refuses a change that was decided on an earlier version of the order.
local function stale_order(operation, order)
  local expected = operation.expectedVersion
  return expected and expected ~= order.version and { code = "stale_order", expectedVersion = expected, version = order.version } or nil
end

-- The shape of a change that has an id of its own: once per id, on an order that exists.
local function change_order_once(operation, change)
  local shop = operation.shop
  if orders.peek(shop, operation.orderId) == nil then applied_ids.peek(shop, operation.key) end
  local order = find_order(operation)
  if not order then return { code = "order_not_found" } end
  -- An order that has only been placed and paid has used no id yet, which spares most shipments a look-up.
  local is_untouched = order.version == 1 or (order.version == 2 and order.status == "paid")
  return repeated(operation, function() return order_reply("replayed", shop, order) end, is_untouched and head.position)
    or change(order)
    or order_reply("applied", shop, order)
end
