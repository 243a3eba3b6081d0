-- Only MySQL has the queue of orders that wait for a SKU. An operation brings a part of it as `orders`, each with the
-- lines to change, and as `lines` the version that each SKU had before its queue was read.

--include includes/orders
--include includes/order_lines

-- Gives each line `units_of` it, which are negative to take some back. Each order that changes has a step. A SKU whose
-- queue has changed since it was read is left alone, since another order may be next.
local function change_queue(operation, kind, units_of)
  local shop, total, is_as_read = operation.shop, 0, {}
  for _, line in ipairs(operation.lines) do
    local sku = skus.get(shop, line.sku)
    is_as_read[line.sku] = sku and (sku.queueChangedAt or 0) <= line.seen
  end
  for _, asked in ipairs(operation.orders) do orders.peek(shop, asked.id) end
  if batch.wanted then error(LOOK_UP) end

  for _, asked in ipairs(operation.orders) do
    local order, step = orders.get(shop, asked.id), nil
    for _, line in ipairs(order and order.waiting and is_open(order) and asked.lines or {}) do
      local key, sku = line.sku, skus.get(shop, line.sku)
      local units = is_as_read[key] and order.waiting[key] and units_of(order, line, sku) or 0
      if units ~= 0 then
        step, total, order.waiting[key] = step or begin_step(operation), total + math.abs(units), order.waiting[key] - units
        move(step, kind, key, math.abs(units), 0, -units, order.status == "held" and units or 0, -units)
        sku.queueChangedAt = sku.version
      end
    end
    if step then save_order(step, asked.id, order) end
  end
  return { code = "queue_changed", units = total }
end
