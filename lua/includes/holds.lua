-- How orders take stock and give it back.

--include includes/orders
--include includes/order_lines
--include includes/sales

-- For an order that holds nothing yet: counts each line in the sale that it falls under now.
local function join_sales(step, order)
  for _, own in ipairs(order.lines) do
    if unshipped(own) > 0 then
      own.sale = sale_for(step.shop, order, own.sku)
      count_in_sale(step, order, own, unshipped(own), 0)
    end
  end
end

local function hold_lines(step, lines)
  for _, line in ipairs(lines) do move(step, "reserve", line.sku, line.quantity, 0, -line.quantity, line.quantity) end
end

local function mark_paid(step, id, order)
  local retaken = order.status == "expired"
  if retaken then join_sales(step, order) end
  for _, line in ipairs(unshipped_lines(order)) do
    local units = line.quantity
    move(step, "pay", line.sku, units, 0, retaken and -units or 0, retaken and 0 or -units)
  end
  for _, own in ipairs(order.lines) do
    if unshipped(own) > 0 then count_in_sale(step, order, own, 0, unshipped(own)) end
  end
  order.status = "paid"
  save_order(step, id, order)
end

-- `kind` is cancel or expire.
local function give_back(step, kind, order, lines)
  -- An expired order has given its units back already.
  local status = order.status
  for _, line in ipairs(lines) do
    local units = status == "expired" and 0 or line.quantity
    move(step, kind, line.sku, line.quantity, 0, units, status == "held" and -units or 0)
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
