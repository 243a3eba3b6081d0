-- Requests name a SKU once, however many lines the order has for it.

--include includes/skus

local function unshipped(line)
  return line.quantity - line.shipped - line.cancelled
end

local function returnable(line)
  return line.shipped - line.returned
end

local function quantity_of(line)
  return line.quantity
end

-- Adds up `units_of` for each SKU. Gives the lines that have any, and the same by SKU.
local function sum_lines(order, units_of)
  local lines, by_sku = {}, {}
  for _, own in ipairs(order.lines) do
    local units = units_of(own)
    if by_sku[own.sku] then
      by_sku[own.sku].quantity = by_sku[own.sku].quantity + units
    elseif units > 0 then
      by_sku[own.sku] = { sku = own.sku, quantity = units }
      lines[#lines + 1] = by_sku[own.sku]
    end
  end
  return lines, by_sku
end

local function unshipped_lines(order)
  return (sum_lines(order, unshipped))
end

-- Refuses lines that ask for more than `left_of` gives for the order's own.
local function check_against_order(shop, order, lines, left_of)
  local _, by_sku = sum_lines(order, left_of)
  return check_lines(shop, lines, function(line)
    local left = by_sku[line.sku] and by_sku[line.sku].quantity or 0
    if line.quantity > left then return { code = "exceeds_order", requested = line.quantity, left = left } end
  end)
end

local OLDEST_FIRST, NEWEST_FIRST = 1, -1

-- Shares out the lines' units among the order's own, each up to `left_of`, and calls `visit` with each share.
local function each_share(order, lines, left_of, direction, visit)
  local units = {}
  for _, line in ipairs(lines) do units[line.sku] = line.quantity end
  local first, last = 1, #order.lines
  if direction == NEWEST_FIRST then first, last = last, first end
  for index = first, last, direction do
    local own = order.lines[index]
    local share = math.min(units[own.sku] or 0, left_of(own))
    if share > 0 then
      units[own.sku] = units[own.sku] - share
      visit(own, share)
    end
  end
end

local function close_if_nothing_left(order)
  local shipped = 0
  for _, line in ipairs(order.lines) do
    if unshipped(line) > 0 then return end
    shipped = shipped + line.shipped
  end
  order.status = shipped > 0 and "shipped" or "cancelled"
end
