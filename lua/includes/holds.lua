-- How orders take stock and give it back.

-- Why the order could not take these lines now, or nil.
local function taking_refusal(shop, order, lines)
  local refusal = check_lines(shop, lines, function(line)
    local sku = active_sku(shop, line.sku)
    if not sku then return { code = "sku_not_found" } end
    if sku.available < line.quantity then
      return { code = "insufficient_stock", requested = line.quantity, available = sku.available }
    end
  end)
  if order.sale == "" or (refusal and refusal.code == "sku_not_found") then return refusal end
  return sale_refusal(shop, order, lines) or refusal
end

local function mark_paid(step, id, order)
  local retaken = order.status == "expired"
  for _, line in ipairs(unshipped_lines(order)) do
    local units = line.quantity
    move(step, "pay", line.sku, units, 0, retaken and -units or 0, retaken and 0 or -units)
    count_in_sale(step, order, line.sku, retaken and units or 0, units)
  end
  order.status = "paid"
  save_order(step, id, order)
end

local function give_back(step, kind, order, line)
  -- An expired order has given its units back already.
  local units = order.status == "expired" and 0 or line.quantity
  move(step, kind, line.sku, line.quantity, 0, units, order.status == "held" and -units or 0)
  count_in_sale(step, order, line.sku, -units, order.status == "paid" and -units or 0)
end

local function cancel_lines(step, id, order, lines)
  local own = lines_by_sku(order)
  for _, line in ipairs(lines) do
    give_back(step, "cancel", order, line)
    own[line.sku].cancelled = own[line.sku].cancelled + line.quantity
  end
  close_if_nothing_left(order)
  save_order(step, id, order)
end
