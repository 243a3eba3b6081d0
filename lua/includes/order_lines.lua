-- Requests name a SKU once, however many lines the order has for it. As a part `of` a bundle it counts apart.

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

-- As `lineIdOf` in order.ts.
local function line_id(line)
  return line.of and line.sku .. "\n" .. line.of or line.sku
end

local function waiting_of(order, line)
  return order.waiting and not line.of and order.waiting[line.sku] or 0
end

-- Adds up `units_of` for each `line_id`. Gives the lines that have any, and the same by that id.
local function sum_lines(order, units_of)
  local lines, by_id = {}, {}
  for _, own in ipairs(order.lines) do
    local id, units = line_id(own), units_of(own)
    if by_id[id] then
      by_id[id].quantity = by_id[id].quantity + units
    elseif units > 0 then
      local line = { sku = own.sku, quantity = units }
      if own.of then line.of, line.per = own.of, own.per elseif own.is_bundle then line.is_bundle, lines.has_bundles = true, true end
      lines[#lines + 1], by_id[id] = line, line
    end
  end
  return lines, by_id
end

local function unshipped_lines(order)
  return (sum_lines(order, unshipped))
end

-- Refuses lines that ask for more than `left_of` gives for the order's own.
local function check_against_order(shop, order, lines, left_of)
  local _, by_id = sum_lines(order, left_of)
  return check_lines(shop, lines, function(line)
    local own = by_id[line_id(line)]
    local left = own and own.quantity or 0
    if line.quantity <= left then return nil end
    local bundle = line.of and skus.get(shop, line.of)
    return { code = "exceeds_order", requested = line.quantity, left = left, bundle = bundle and bundle.code or line.of }
  end)
end

local OLDEST_FIRST, NEWEST_FIRST = 1, -1

-- Shares out the lines' units among the order's own, each up to `left_of`, and calls `visit` with each share.
local function each_share(order, lines, left_of, direction, visit)
  local units = {}
  for _, line in ipairs(lines) do units[line_id(line)] = line.quantity end
  local first, last = 1, #order.lines
  if direction == NEWEST_FIRST then first, last = last, first end
  for index = first, last, direction do
    local own = order.lines[index]
    local id = line_id(own)
    local share = math.min(units[id] or 0, left_of(own))
    if share > 0 then
      units[id] = units[id] - share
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
