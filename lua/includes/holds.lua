-- How orders take stock and give it back.

--include includes/orders
--include includes/order_lines
--include includes/bundles
--include includes/sales

-- For an order that holds nothing yet: counts each line in the sale that it falls under now.
local function join_sales(step, order)
  for _, own in ipairs(order.lines) do
    if unshipped(own) > 0 and not own.of then
      own.sale = sale_for(step.shop, order, own.sku)
      count_in_sale(step, order, own, unshipped(own), 0)
    end
  end
end

-- The ledger row of one of an order's lines. A bundle has none but its parts'.
local function move_line(step, kind, order, line, available_change, held_change, waiting_change)
  if line.is_bundle then return end
  local key = line.sku
  if waiting_change ~= 0 or line.may_wait then
    order.waiting = order.waiting or {}
    order.waiting[key] = (order.waiting[key] or 0) + waiting_change
  end
  local row = move(step, kind, key, line.quantity, 0, available_change, held_change, waiting_change ~= 0 and waiting_change or nil)
  if line.of then note_bundle(row, line.of, line.quantity / line.per) end
end

-- `taking_refusal` has given each line that must wait its `waiting`.
local function hold_lines(step, order, lines)
  for _, line in ipairs(lines) do
    local waiting = line.waiting or 0
    move_line(step, "reserve", order, line, waiting - line.quantity, line.quantity - waiting, waiting)
  end
end

-- An expired order comes with the lines that it has been allowed to take again.
local function mark_paid(step, id, order, retaken)
  if retaken then join_sales(step, order) end
  for _, line in ipairs(retaken or unshipped_lines(order)) do
    local waiting = line.waiting or waiting_of(order, line)
    local taken = waiting - line.quantity
    move_line(step, "pay", order, line, retaken and taken or 0, retaken and 0 or taken, retaken and waiting or 0)
  end
  for _, own in ipairs(order.lines) do
    if unshipped(own) > 0 then count_in_sale(step, order, own, 0, unshipped(own)) end
  end
  order.status = "paid"
  save_order(step, id, order)
end

-- `kind` is cancel or expire. Units that are still awaited go first.
local function give_back(step, kind, order, lines)
  -- An expired order has given its units back already.
  local status = order.status
  for _, line in ipairs(lines) do
    local dropped = math.min(line.quantity, waiting_of(order, line))
    local units = status == "expired" and 0 or line.quantity - dropped
    move_line(step, kind, order, line, units, status == "held" and -units or 0, -dropped)
  end
  each_share(order, lines, unshipped, NEWEST_FIRST, function(own, units)
    if kind == "cancel" then own.cancelled = own.cancelled + units end
    if status ~= "expired" then count_in_sale(step, order, own, -units, status == "paid" and -units or 0) end
  end)
end

local function cancel_lines(step, id, order, lines)
  give_back(step, "cancel", order, lines)
  close_if_nothing_left(order)
  save_order(step, id, order)
end
