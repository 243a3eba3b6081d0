-- Orders are stored by position, since Redis holds every open one.
local function unpack_order(packed)
  local lines = {}
  for index, line in ipairs(packed[5]) do
    lines[index] = { sku = line[1], quantity = line[2], shipped = line[3], returned = line[4], cancelled = line[5] }
  end
  return {
    status = packed[1], version = packed[2], expires_at_ms = packed[3], fingerprint = packed[4], lines = lines,
    buyer = packed[6], sale = packed[7], checkout = packed[8], packed = packed,
  }
end

local function pack_order(order)
  local lines = {}
  for index, line in ipairs(order.lines) do
    lines[index] = { line.sku, line.quantity, line.shipped, line.returned, line.cancelled }
  end
  return { order.status, order.version, order.expires_at_ms, order.fingerprint, lines, order.buyer, order.sale, order.checkout }
end

local orders = cached_hash(
  keys.orders,
  function(stored) return unpack_order(cjson.decode(stored)) end,
  function(order) return cjson.encode(order.packed) end
)

-- The engine cannot know these when it sizes a batch, so the script counts them.
local order_lines_read = 0

-- Redis forgets closed orders. The engine then fetches them from MySQL and sends them along.
local function find_order(operation)
  local order = orders.get(operation.shop, operation.orderId)
    or (operation.storedOrder and unpack_order(operation.storedOrder))
  if order then order_lines_read = order_lines_read + #order.lines end
  return order
end

local function unknown_order(operation)
  return operation.lookedUp and { code = "order_not_found" } or LOOK_UP
end

local function new_order(operation)
  return {
    status = "held", version = 0, expires_at_ms = 0, fingerprint = operation.fingerprint or "", lines = {},
    buyer = operation.buyer or "", sale = operation.sale or "", checkout = operation.checkout or "",
  }
end

local function is_open(order)
  return order.status == "held" or order.status == "paid"
end

local function save_order(step, id, order)
  local before = order.packed
  if order.status ~= "held" and order.status ~= "expired" then order.expires_at_ms = 0 end
  order.version = order.version + 1
  order.packed = pack_order(order)
  orders.put(step.shop, id, order)
  step.orderId, step.order = id, order.packed

  due.set(step.shop, id, order.status == "held" and order.expires_at_ms)
  if before or not is_open(order) then closed.set(step.shop, id, not is_open(order) and now_ms) end
  if not before and order.checkout ~= "" then unsettled.set(step.shop, id, now_ms) end
end

local function order_reply(code, shop, order)
  local codes = {}
  for index, line in ipairs(order.lines) do codes[index] = skus.get(shop, line.sku).code end
  return { code = code, order = order.packed, codes = codes }
end

local function unshipped(line)
  return line.quantity - line.shipped - line.cancelled
end

local function unshipped_lines(order)
  local lines = {}
  for _, line in ipairs(order.lines) do
    if unshipped(line) > 0 then lines[#lines + 1] = { sku = line.sku, quantity = unshipped(line) } end
  end
  return lines
end

local function lines_by_sku(order)
  local by_sku = {}
  for _, line in ipairs(order.lines) do by_sku[line.sku] = line end
  return by_sku
end

-- Refuses lines that ask for more than `left_of` gives for the order's own line.
local function check_against_order(shop, order, lines, left_of)
  local own = lines_by_sku(order)
  return check_lines(shop, lines, function(line)
    local left = own[line.sku] and left_of(own[line.sku]) or 0
    if line.quantity > left then return { code = "exceeds_order", requested = line.quantity, left = left } end
  end)
end

local function close_if_nothing_left(order)
  local shipped = 0
  for _, line in ipairs(order.lines) do
    if unshipped(line) > 0 then return end
    shipped = shipped + line.shipped
  end
  order.status = shipped > 0 and "shipped" or "cancelled"
end

-- The shape of a shipment, a return and a part cancellation: once per id, on an order that exists.
local function change_order_once(operation, change)
  local order = find_order(operation)
  if not order then return unknown_order(operation) end
  return repeated(operation, function() return order_reply("replayed", operation.shop, order) end)
    or change(order)
    or order_reply("applied", operation.shop, order)
end
